// The old generation's blocks. A full collection marks the lines that live objects touch, and promotion fills
// the runs of free lines between them. Blocks that stay sparse are emptied by the next full collection.
#pragma once

#include "runtime/heap/Space.h"

#include <vector>

namespace jaot::gc {

/// Which old blocks a full collection empties.
enum class Compaction : uint8_t {
  Routine,    // Those less than half full, if that gains enough.
  Thorough,   // All that are not nearly full.
  Everything, // For -Xgc-stress.
};

class OldSpace {
public:
  // Workers call these two at the same time.
  Address takeFreshBlock();
  /// Zero if no block has free lines.
  Address takeRecycledBlock();

  /// For a young block whose pinned objects grow old where they are.
  void adopt(Address block);

  /// How much emptying the sparse blocks would gain.
  size_t wasteOf(Compaction compaction) const;
  /// Turns the sparsest blocks into Sparse ones, as far as there is room for their objects beside `reserved`.
  void chooseSparseBlocks(Compaction compaction, size_t reserved);

  /// Before marking: forgets the objects of all blocks, the young ones too.
  void prepareToMark();
  /// After marking: frees every block with no marked line, and makes the others old.
  void sweep();

  size_t bytes() const { return blockCount * blockSize; }

private:
  std::vector<Address> recycled; // Taken from the back.
  size_t blockCount = 0;
};

extern constinit OldSpace oldSpace;

} // namespace jaot::gc
