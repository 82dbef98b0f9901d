// What the collections so far have done, for java.lang.management.
#pragma once

#include <cstdint>
#include <string_view>

namespace jaot {

/// Times are in nanoseconds.
struct CollectorHistory {
  uint64_t count;
  int64_t totalPause;

  // Of the latest collection.
  int64_t lastEnd; // Since the program started.
  int64_t lastPause;
  size_t usedBefore;
  size_t usedAfter;
  std::string_view cause;
};
CollectorHistory collectorHistory(bool ofFullCollections);

/// By all threads, the unused parts of their allocation buffers included.
size_t bytesEverAllocated();

/// The most that a collection has found in use since the last reset.
size_t peakHeapUse();
void resetPeakHeapUse();

/// Blocks until the number of collections, modulo 2^32, differs from `seen`, and returns it.
uint32_t awaitCollection(uint32_t seen);

} // namespace jaot
