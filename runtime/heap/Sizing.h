// How large each generation may grow, and how much memory stays resident.
//
// The nursery starts small enough to stay in the cache. It grows while young collections take a noticeable
// share of the time, and shrinks when they near the pause goal. The old generation follows the live set, with
// more headroom the faster it fills.
#pragma once

#include "runtime/heap/Collection.h"

namespace jaot::gc {

/// Old blocks and old large objects.
size_t oldBytes();

class Sizing {
public:
  /// -Xmx. Finding the default reads files, so a program that never fills its nursery never asks.
  size_t maxBytes();
  bool fitsInHeap(size_t bytes);

  /// How much may be allocated between two collections.
  size_t nurseryBytes() const { return nursery; }
  size_t survivorBudget() const { return promotingCollections ? 0 : nursery / 4; }
  bool isFullCollectionDue() const;
  /// Free memory beyond this goes back to the system.
  size_t residentTarget();
  /// The same after System.gc(), which often comes before a rest: however large eden has grown, it can wait.
  static size_t restingTarget();
  jlong softReferenceLifetime();

  struct Cycle {
    size_t allocatedBytes;
    unsigned allocatingThreads;
    Seconds mutatorTime;
    Seconds pause;
  };
  void afterYoungCollection(const Cycle &cycle, const CollectionResult &result);
  void afterFullCollection(const Cycle &cycle, size_t oldBytesBefore);

private:
  struct Totals {
    size_t allocatedBytes = 0;
    Seconds time{};
    Seconds pauses{};

    void add(const Cycle &cycle);
  };

  void resizeNursery(const Cycle &cycle, Seconds traceTime);
  void setNursery(size_t bytes);
  void outlastPromotedObjects(size_t diedBytes, double collectingShare);
  void chooseTenuring(const TraceTotals &totals);

  static constexpr size_t leastNursery = 4 * megabyte;
  static constexpr size_t leastHeadroom = 16 * megabyte;

  std::atomic<size_t> maximum = 0;
  size_t nursery = leastNursery;
  size_t nurseryFloor = 0; // Comes before the pause goal.
  size_t oldLimit = leastHeadroom;
  size_t liveBytes = 0; // After the last full collection.
  size_t lastAllocatedBytes = 0;

  // Decaying averages over young collections.
  Seconds averagePause{};
  Seconds recentTraceTime{};
  Seconds averageMutatorTime{};

  size_t agedBytes = 0;
  unsigned promotingCollections = 0; // So many more will promote all that survives.

  Totals sinceFull;
  Seconds lastFullPause{};
};

extern constinit Sizing sizing;

} // namespace jaot::gc
