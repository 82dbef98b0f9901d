// Shares a collection's work between the thread that runs it, worker 0, and helper threads.
//
// Every collection begins alone. Once it proves large, the leader gives away part of its stack, and so does
// any worker while another is idle. Nobody waits for a helper that has no work, so one that is slow to wake
// costs nothing.
#pragma once

#include "runtime/heap/Object.h"

#include <vector>

namespace jaot::gc {

struct WorkItem {
  Ref object;    // Null for a batch of dirty cards.
  uint32_t part; // The batch; or one more than the slice of a long array; or zero for a whole object.
};
using WorkStack = std::vector<WorkItem>;

constexpr unsigned maxWorkers = 32;

/// Empties the stack. Each worker calls it on its own thread.
using DrainFunction = void (*)(unsigned worker, WorkStack &&stack);

/// Starts the helpers, the first time. Returns whether there are any.
bool startHelpers(DrainFunction drain);
/// Gives away the older half of the stack, if some worker lacks work.
void shareWork(WorkStack &stack);

/// For the leader: runs its own work, which may call shareWork, then helps until all is done.
void leadWork(DrainFunction drain);

} // namespace jaot::gc
