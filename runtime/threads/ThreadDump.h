// The stacks of threads, as text and for java.lang.Thread.
#pragma once

#include "runtime/heap/Object.h"
#include "runtime/support/FunctionRef.h"

#include <string>
#include <vector>

namespace jaot {

class FrameCursor;
struct PlatformThread;

/// A line for each frame, as a Java stack trace has them. Runs no Java.
std::string describeFrames(FrameCursor cursor);

/// The live platform threads, as a Thread[].
ObjectArray *liveThreads();

/// Takes a Thread[], and gives a StackTraceElement[] for each, all from one moment. An element is null for a
/// thread that has ended, or a virtual one that is not mounted.
ObjectArray *stackTracesOf(ObjectArray &threads);
/// The same, and in that moment shows each thread that has a trace the platform thread that runs it.
ObjectArray *stackTracesOf(ObjectArray &threads,
                           FunctionRef<void(jint index, const PlatformThread &)> inspect);

// At a safepoint, for the Java thread that a platform thread is running: the monitor that it is queued for,
// or null, and those that it holds, oldest first.
Object *awaitedBy(const PlatformThread &thread);
std::vector<Object *> monitorsOf(const PlatformThread &thread);

/// Every platform thread's state, frames and monitors, on the standard output.
void printThreadDump();

} // namespace jaot
