// The young generation's blocks: eden, where threads allocate, and the survivors of the last collection.
//
// Nothing records where eden's objects start. A block can be walked from its bottom instead, since what lies
// between objects is zero.
#pragma once

#include "runtime/heap/Space.h"

#include <vector>

namespace jaot::gc {

class Nursery {
public:
  /// Up to a block's worth of eden. Smaller pieces share a block.
  Extent carve(size_t bytes);

  /// As a collection starts: empties the nursery, and returns the blocks that it had.
  std::vector<Address> takeBlocks();
  /// Workers call this at the same time.
  Address takeSurvivorBlock();
  /// For an eden block whose pinned objects age where they are.
  void adopt(Address block);
  /// As a young collection ends.
  void sealSurvivors();

  size_t bytes() const { return (eden.size() + survivors.size()) * blockSize; }

private:
  std::vector<Address> eden;
  std::vector<Address> survivors;
  Extent shared;
};

extern constinit Nursery nursery;

} // namespace jaot::gc
