// The stacks of threads other than the caller.
#pragma once

#include "runtime/heap/Object.h"

namespace jaot {

/// The live platform threads, as a Thread[].
ObjectArray *liveThreads();

/// Takes a Thread[], and gives a StackTraceElement[] for each, all from one moment. An element is null for a
/// thread that has ended, or a virtual one that is not mounted.
ObjectArray *stackTracesOf(ObjectArray &threads);

/// Every platform thread's state, frames and monitors, on the standard output.
void printThreadDump();

} // namespace jaot
