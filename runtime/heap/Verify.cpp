#include "runtime/heap/Verify.h"

#include "runtime/heap/Collector.h"
#include "runtime/heap/HandleTable.h"
#include "runtime/heap/LargeObjects.h"
#include "runtime/heap/Shape.h"
#include "runtime/heap/SnapshotHeap.h"
#include "runtime/support/Concat.h"
#include "runtime/support/Fatal.h"

#include <cstdio>
#include <utility>

namespace jaot::gc {

namespace {

std::string inHex(Address address) {
  char text[20];
  std::snprintf(text, sizeof text, "%#zx", address);
  return text;
}

bool hasValidClass(const Object &object) {
  Address klass = addressOf(object.klass.get());
  bool isMetadata =
      (klass >= layout::snapshotMetadata && klass < layout::snapshotHeap) || klass >= layout::runTimeMetadata;
  return isMetadata && klass % alignof(Class) == 0 && object.klass->self.get() == object.klass.get();
}

bool isObject(Address address) {
  if (address < layout::heap)
    return address >= layout::snapshotHeap && address < snapshotTop();
  switch (kindAt(address)) {
  case BlockKind::Eden:
    return address % blockSize < blockAt(address).edenTop && hasValidClass(objectAt(address));
  case BlockKind::Old:
  case BlockKind::Survivor: return isObjectStart(address);
  case BlockKind::Large: return LargeObjects::owning(address) == &objectAt(address);
  case BlockKind::None:
  case BlockKind::NewSurvivor:
  case BlockKind::Sparse: return false;
  }
  std::unreachable();
}

bool isYoung(const Object &object) {
  BlockKind kind = kindAt(addressOf(&object));
  return isEvacuated(kind) || (kind == BlockKind::Large && !(statusOf(object) & oldBit));
}

/// Null if nothing is wrong.
const char *faultOf(const Ref &slot, bool isInYoungObject) {
  Object *target = slot.get();
  if (!target)
    return nullptr;
  if (!isObject(addressOf(target)))
    return "which is not an object";
  uint8_t card = cardAt(addressOf(&slot));
  if (!isInYoungObject && isYoung(*target) && card != layout::dirtyCard)
    return "which is young, but the card is not dirty";
  if (addressOf(&slot) < layout::heap && addressOf(target) >= layout::heap && !card)
    return "which is outside the snapshot, but the card was never dirty";
  return nullptr;
}

class Verifier {
public:
  explicit Verifier(const char *when) : when(when) {}

  void check(Object &object) const {
    if (!hasValidClass(object) || statusOf(object) & keptBit)
      fail(concat("the object at ", inHex(addressOf(&object)), " has the header ",
                  inHex(Header::of(object).bits)));
    bool isInYoungObject = isYoung(object);
    forEachSlot(object, [&](Ref &slot) {
      if (const char *fault = faultOf(slot, isInYoungObject))
        fail(concat("offset ", addressOf(&slot) - addressOf(&object), " of the ", object.klass->name, " at ",
                    inHex(addressOf(&object)), " refers to ", inHex(addressOf(slot.get())), ", ", fault));
    });
  }

  void check(const HandleChunk &chunk) const {
    for (const Ref &slot : chunk.slots)
      if (const char *fault = faultOf(slot, false))
        fail(concat("a handle refers to ", inHex(addressOf(slot.get())), ", ", fault));
  }

  void checkEdenBlock(Address block) const {
    for (Address at = block; at < block + blockAt(block).edenTop;) {
      if (Header::of(objectAt(at)).bits) {
        check(objectAt(at));
        at = endOf(objectAt(at));
      } else {
        at += layout::objectAlignment;
      }
    }
  }

  void checkRecordedBlock(Address block) const {
    Address end = block;
    for (Address card = block; card < block + blockSize; card += cardSize) {
      for (uint64_t starts = startsIn(card); starts; starts &= starts - 1) {
        Object &object = objectAt(card + std::countr_zero(starts) * layout::objectAlignment);
        check(object);
        if (addressOf(&object) < end || endOf(object) > block + blockSize)
          fail(
              concat("the ", object.klass->name, " at ", inHex(addressOf(&object)), " overlaps a neighbour"));
        end = endOf(object);
      }
    }
  }

private:
  [[noreturn]] void fail(const std::string &fault) const {
    fatal(concat("the heap is corrupt ", when, " collection ", epoch.number, ": ", fault));
  }

  const char *when;
};

} // namespace

void verifyHeap(const char *when, bool withSnapshot) {
  Verifier verifier(when);
  auto check = [&](Object &object) { verifier.check(object); };
  if (withSnapshot)
    forEachSnapshotObject(check);
  for (const HandleChunk *chunk : changedHandleChunks())
    verifier.check(*chunk);
  largeObjects.forEach(check);
  space.forEachBlock(BlockKind::Eden, [&](Address block) { verifier.checkEdenBlock(block); });
  for (BlockKind kind : {BlockKind::Survivor, BlockKind::Old})
    space.forEachBlock(kind, [&](Address block) { verifier.checkRecordedBlock(block); });
}

} // namespace jaot::gc
