#include "runtime/heap/LargeObjects.h"

#include "runtime/heap/Shape.h"

#include <bit>
#include <utility>

namespace jaot::gc {

constinit LargeObjects largeObjects;

namespace {

size_t footprintOf(const Object &object) { return alignUp(objectSize(object), pageSize); }

void discard(Object &object) {
  Address start = addressOf(&object);
  blockAt(start).largeObjectStarts &= ~pageBitOf(start);
  space.giveBack(start, footprintOf(object));
}

} // namespace

Extent LargeObjects::allocate(size_t bytes) {
  Extent pages = space.takePages(alignUp(bytes, pageSize));
  if (pages) {
    blockAt(pages.start).largeObjectStarts |= pageBitOf(pages.start);
    young.push_back(&objectAt(pages.start));
  }
  return pages;
}

Object *LargeObjects::owning(Address address) {
  if (!(blockAt(address).usedPages & pageBitOf(address)))
    return nullptr;
  Address block = alignDown(address, blockSize);
  unsigned starts = blockAt(block).largeObjectStarts & (pageBitOf(address) * 2U - 1);
  while (!starts) {
    block -= blockSize;
    starts = blockAt(block).largeObjectStarts;
  }
  return &objectAt(block + (std::bit_width(starts) - 1) * pageSize);
}

void LargeObjects::keepOld(Object &object) {
  setStatus(object, (statusOf(object) & ~layout::collectorMask) | oldBit);
  old.push_back(&object);
  bytesInOld += footprintOf(object);
}

void LargeObjects::sweepYoung() {
  for (Object *object : std::exchange(young, {})) {
    uint32_t status = statusOf(*object);
    if (!(status & keptBit)) {
      discard(*object);
    } else if (status & agedBit) {
      keepOld(*object);
    } else {
      setStatus(*object, (status & ~keptBit) | agedBit);
      young.push_back(object);
    }
  }
}

void LargeObjects::sweepAll() {
  std::vector<Object *> all = std::exchange(old, {});
  all.insert(all.end(), young.begin(), young.end());
  young.clear();
  bytesInOld = 0;
  for (Object *object : all) {
    if (statusOf(*object) & keptBit)
      keepOld(*object);
    else
      discard(*object);
  }
}

} // namespace jaot::gc
