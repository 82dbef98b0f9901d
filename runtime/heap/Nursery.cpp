#include "runtime/heap/Nursery.h"

#include <utility>

namespace jaot::gc {

[[clang::no_destroy]] constinit Nursery nursery;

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

} // namespace jaot::gc
