// Decides when to collect, and how hard.
#pragma once

#include "runtime/heap/Space.h"

#include <string_view>

namespace jaot::gc {

/// What has happened since the last collection. Guarded by the space's lock.
struct Epoch {
  uint64_t number = 0;
  size_t allocatedBytes = 0;
  unsigned allocatingThreads = 0;
};

extern constinit Epoch epoch;

/// Collects until the heap has room for an allocation that failed in this epoch; returns false if it cannot
/// be made to. Does nothing if another thread has ended the epoch meanwhile.
bool makeRoom(size_t bytes, uint64_t failedEpoch);
/// For -Xgc-stress: a young collection, or now and then a full one that moves all that it can.
void collectForStress();
/// The cause is for the log, and must outlive it.
void collectFully(std::string_view cause);

} // namespace jaot::gc
