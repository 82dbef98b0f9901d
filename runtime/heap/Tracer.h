// Follows references, moving or marking what it reaches.
#pragma once

#include "runtime/heap/DirtyCards.h"

#include <span>

namespace jaot::gc {

class DormantRoots;

struct TracePlan {
  bool isFull = false;
  /// How many bytes each worker may keep in the young generation; it promotes the rest.
  size_t survivorBudget = 0;
  /// A soft reference that has not been used for this many milliseconds may be cleared.
  jlong softReferenceLifetime = 0;
};

struct TraceTotals {
  size_t agedBytes = 0;         // Moved from eden to survivor blocks.
  size_t resurvivedBytes = 0;   // Moved from survivor blocks to old ones.
  size_t markedBytes = 0;       // Of the small objects that a full collection found.
  size_t keptSoftReferents = 0; // Too lately used to be cleared.
  unsigned workers = 0;
};

/// One trace runs at a time, from the thread that has stopped the world.
class Trace {
public:
  /// The plan and the cards must outlive it. Pinned objects have keptBit, and are roots.
  Trace(const TracePlan &plan, std::span<Object *const> pinned, std::span<const DirtyCard> cards);
  ~Trace();
  Trace(const Trace &) = delete;
  Trace &operator=(const Trace &) = delete;

  /// Keeps what a slot of an object or a handle refers to. The slot and its card are up to date after
  /// complete.
  void visit(Ref &slot);
  /// For a slot that has no card, which is updated at once.
  void visitRoot(Ref &slot);
  /// Keeps everything that the visited objects reach.
  void complete();

  /// Whether the slot's object has been reached, or is beyond this collection. Updates the slot and its card
  /// if so.
  bool survives(Ref &slot) const;
  /// The java.lang.ref.Reference objects met since the last call, whose referents were not followed.
  std::vector<Object *> takeDiscoveredReferences();

  TraceTotals totals() const;

  const TracePlan &plan;
  const std::span<const DirtyCard> cards;
  DormantRoots *dormant = nullptr; // In a full collection.
};

} // namespace jaot::gc
