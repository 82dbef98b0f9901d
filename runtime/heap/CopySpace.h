// Where one worker puts the objects that it moves. It owns the blocks that it fills, so it takes no lock for
// an object and sets their start bits with plain stores.
#pragma once

#include "runtime/heap/Space.h"

namespace jaot::gc {

class CopySpace {
public:
  /// For a young collection, which may fill this many bytes of survivor blocks. The old blocks that the last
  /// one left part full are continued.
  void beginYoung(size_t survivorBudget);
  /// For a full collection, and after it: its sweep decides anew which lines are free.
  void reset() { *this = {}; }

  /// Zero once the budget is spent.
  Address allocateSurvivor(size_t size) {
    return survivors.fits(size) || refillSurvivors() ? survivors.take(size) : 0;
  }
  Address allocateOld(size_t size) { return hole.fits(size) ? hole.take(size) : allocateOldSlowly(size); }

private:
  struct Region {
    Address top = 0;
    Address end = 0;

    bool fits(size_t size) const { return size <= end - top; }
    Address take(size_t size) { return (top += size) - size; }
  };

  bool refillSurvivors();
  Address allocateOldSlowly(size_t size);
  Region nextHole();
  Region claim(Address start, Address end) const;

  Region survivors;
  Region hole;
  Region overflow;   // For objects that would skip over many small holes.
  Region unsearched; // What is left of the recycled block that has the hole.
  size_t survivorRoom = 0;
  bool isYoungCollection = false;
};

} // namespace jaot::gc
