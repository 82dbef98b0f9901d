#include "runtime/heap/OldSpace.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace jaot::gc {

constinit OldSpace oldSpace;

namespace {

/// Fewer free lines than this are not worth looking for.
constexpr size_t leastRecycledLines = 8;

bool isSparse(Address block, Compaction compaction) {
  switch (compaction) {
  case Compaction::Routine: return blockAt(block).liveBytes < blockSize / 2;
  case Compaction::Thorough: return blockAt(block).liveBytes < blockSize / 8 * 7;
  case Compaction::Everything: return true;
  }
  std::unreachable();
}

template <class Visit>
void forEachSmallObjectBlock(Visit visit) {
  for (Address block = layout::heap; block < space.top(); block += blockSize)
    if (kindAt(block) != BlockKind::None && kindAt(block) != BlockKind::Large)
      visit(block);
}

} // namespace

Address OldSpace::takeFreshBlock() {
  std::lock_guard guard(space.lock);
  Address block = space.takeReservedBlock(BlockKind::Old);
  blockAt(block).liveBytes = 0;
  ++blockCount;
  return block;
}

Address OldSpace::takeRecycledBlock() {
  std::lock_guard guard(space.lock);
  if (recycled.empty())
    return 0;
  Address block = recycled.back();
  recycled.pop_back();
  return block;
}

void OldSpace::adopt(Address block) {
  kindAt(block) = BlockKind::Old;
  blockAt(block).liveBytes = 0;
  ++blockCount;
  recycled.push_back(block);
}

size_t OldSpace::wasteOf(Compaction compaction) const {
  size_t waste = 0;
  space.forEachBlock(BlockKind::Old, [&](Address block) {
    if (isSparse(block, compaction))
      waste += blockSize - blockAt(block).liveBytes;
  });
  return waste;
}

void OldSpace::chooseSparseBlocks(Compaction compaction, size_t reserved) {
  if (compaction == Compaction::Routine && wasteOf(compaction) < bytes() / 16)
    return;
  std::vector<Address> sparse;
  space.forEachBlock(BlockKind::Old, [&](Address block) {
    if (isSparse(block, compaction))
      sparse.push_back(block);
  });
  std::ranges::sort(sparse, {}, [](Address block) { return blockAt(block).liveBytes; });

  // The copies exist beside their originals until the sweep, so this bounds the overshoot of -Xmx.
  size_t budget = compaction == Compaction::Everything ? bytes() : std::max(bytes() / 8, 2 * megabyte);
  size_t moved = 0;
  for (Address block : sparse) {
    moved += blockAt(block).liveBytes;
    if (moved > budget || !space.reserveForCopying(reserved + moved))
      break;
    kindAt(block) = BlockKind::Sparse;
  }
}

void OldSpace::prepareToMark() {
  recycled.clear();
  forEachSmallObjectBlock([](Address block) {
    forgetObjectsIn(block);
    blockAt(block).liveBytes = 0;
  });
}

void OldSpace::sweep() {
  blockCount = 0;
  forEachSmallObjectBlock([&](Address block) {
    const uint8_t *marks = &lineMarkAt(block);
    uint8_t markedLines = std::accumulate(marks, marks + linesPerBlock, uint8_t{0}, std::plus<uint8_t>());
    if (markedLines == 0) {
      space.freeBlock(block);
      return;
    }
    kindAt(block) = BlockKind::Old;
    ++blockCount;
    if (linesPerBlock - markedLines >= leastRecycledLines)
      recycled.push_back(block);
  });
  std::ranges::reverse(recycled);
}

} // namespace jaot::gc
