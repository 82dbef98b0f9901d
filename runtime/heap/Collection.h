// One collection, from its roots to its sweep. The world is stopped.
#pragma once

#include "runtime/heap/OldSpace.h"
#include "runtime/heap/Tracer.h"

#include <chrono>

namespace jaot::gc {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

struct CollectionResult {
  TraceTotals totals;
  size_t dirtyCards = 0;
  /// The part of the pause that grows with the nursery; the rest is spent on roots.
  Seconds traceTime{};
};

/// Needs room to copy the whole nursery; see Space::reserveForCopying.
CollectionResult runYoungCollection(const TracePlan &plan);
/// Needs no room: what cannot be moved is marked in place.
CollectionResult runFullCollection(const TracePlan &plan, Compaction compaction);

} // namespace jaot::gc
