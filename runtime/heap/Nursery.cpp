#include "runtime/heap/Nursery.h"

#include <utility>

namespace jaot::gc {

constinit Nursery nursery;

Extent Nursery::carve(size_t bytes) {
  Extent block = shared;
  if (!block || blockAt(block.start).edenTop + bytes > blockSize) {
    block = space.takeBlock(BlockKind::Eden);
    if (!block)
      return {};
    blockAt(block.start).edenTop = 0;
    eden.push_back(block.start);
    if (bytes < blockSize)
      shared = block;
  }
  uint16_t &top = blockAt(block.start).edenTop;
  Extent piece{block.start + top, top < block.dirtyBytes ? bytes : 0};
  top += bytes;
  return piece;
}

std::vector<Address> Nursery::takeBlocks() {
  std::vector<Address> blocks = std::exchange(survivors, {});
  blocks.insert(blocks.end(), eden.begin(), eden.end());
  eden.clear();
  shared = {};
  return blocks;
}

Address Nursery::takeSurvivorBlock() {
  std::lock_guard guard(space.lock);
  return survivors.emplace_back(space.takeReservedBlock(BlockKind::NewSurvivor));
}

void Nursery::adopt(Address block) {
  kindAt(block) = BlockKind::NewSurvivor;
  survivors.push_back(block);
}

void Nursery::sealSurvivors() {
  for (Address block : survivors)
    kindAt(block) = BlockKind::Survivor;
}

} // namespace jaot::gc
