// Stack traces: captured as bare positions, and given names and lines only when someone looks.
#pragma once

#include "runtime/stack/StackWalker.h"

#include <optional>

namespace jaot {

/// As HotSpot's MaxJavaStackTraceDepth.
constexpr size_t maxTraceDepth = 1024;

/// Throwable.fillInStackTrace. Runs no Java, and leaves the trace empty if the heap is full.
void fillInStackTrace(Object &throwable);

/// Where the throwable was made. Empty if it has no trace, or if that frame is hidden.
std::optional<JavaFrame> topFrameOf(Object &throwable);

/// Fills a StackTraceElement[] from the Throwable.backtrace of as many frames.
void describeBacktrace(Object &backtrace, ObjectArray &elements);
/// Fills a StackTraceElement.
void describeFrame(const JavaFrame &frame, Object &element);

/// -1 if unknown, and -2 in a native method.
int lineNumberOf(const JavaFrame &frame);

} // namespace jaot
