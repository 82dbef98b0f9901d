// Moves the build's live objects into the snapshot.
#include "runtime/heap/Freeze.h"

#include "runtime/heap/HandleTable.h"
#include "runtime/heap/Heap.h"
#include "runtime/heap/InternTable.h"
#include "runtime/heap/Shape.h"
#include "runtime/heap/SnapshotHeap.h"
#include "runtime/loader/Loading.h"
#include "runtime/support/Fatal.h"
#include "runtime/threads/Safepoint.h"

#include <sys/mman.h>
#include <unordered_map>
#include <vector>

namespace jaot {

using namespace gc;

namespace {

/// Copies depth first, so that what a class's code reads together shares pages. The originals stay intact:
/// they are ordinary garbage afterwards.
class Freezer {
public:
  void freezeFrom(Ref &root) {
    forward(root);
    while (!unscanned.empty()) {
      Object &object = *unscanned.back();
      unscanned.pop_back();
      forEachSlot(object, [&](Ref &slot) { forward(slot); });
    }
  }

  /// Compiled code has the literals' addresses. Slack after a few of them, chosen by their text, lets the
  /// rest stay where they were when one is edited, and so keeps their users in the object cache. What a short
  /// run cannot take up, a long one does.
  void freezeLiteral(Ref &root) {
    constexpr size_t shortRun = 16;
    constexpr size_t longRun = 512;
    constexpr size_t slackPerLiteral = 8;
    Address start = top;
    freezeFrom(root);
    size_t hash = std::hash<std::string_view>()({static_cast<const char *>(memoryAt(last)), top - last});
    if (top == start || snapshotTop() == layout::snapshotHeap || hash % shortRun != 0)
      return;
    Address data = top + layout::arrayDataOffset(Type::Byte);
    auto &slack = static_cast<Array &>(objectAt(top));
    top = alignUp(data, (hash % longRun == 0 ? longRun : shortRun) * slackPerLiteral);
    slack.klass = primitiveClass(Type::Byte).arrayClass;
    slack.length = static_cast<jint>(top - data);
  }

  Address top = snapshotTop();

private:
  void forward(Ref &slot) {
    if (addressOf(slot.get()) < layout::heap)
      return;
    Ref &frozen = copies[slot.bits];
    if (!frozen.bits)
      frozen = Ref::to(&copy(*slot.get()));
    slot = frozen;
  }

  Object &copy(const Object &original) {
    size_t size = objectSize(original);
    if (size > layout::snapshotEnd - top)
      fatal("the objects made at build time do not fit in the snapshot");
    Object &frozen = objectAt(last = top);
    std::memcpy(memoryAt(top), &original, size);
    top += size;
    setStatus(frozen, statusOf(frozen) & ~layout::collectorMask);
    unscanned.push_back(&frozen);
    return frozen;
  }

  std::unordered_map<uint32_t, Ref> copies;
  std::vector<Object *> unscanned;
  Address last = top;
};

constinit Address literalsStart = layout::snapshotHeap;

void mapSnapshotHeap() {
  if (mmap(memoryAt(layout::snapshotHeap), layout::snapshotEnd - layout::snapshotHeap, PROT_READ | PROT_WRITE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED, -1, 0) == MAP_FAILED)
    fatal("there is not enough address space for the snapshot");
}

void freezeReachableObjects() {
  Freezer freezer;
  auto freezeThreadRoot = [&](Object *&root) {
    Ref slot = Ref::to(root);
    freezer.freezeFrom(slot);
    root = slot.get();
  };
  visitThreadRoots({[](const void *, const void *) {}, freezeThreadRoot}, false);
  for (HandleChunk *chunk : changedHandleChunks())
    if (chunk->kind != HandleKind::Weak)
      for (Ref &slot : chunk->slots)
        freezer.freezeFrom(slot);
  forEachSnapshotObject(
      [&](Object &object) { forEachSlot(object, [&](Ref &slot) { freezer.freezeFrom(slot); }); });
  literalsStart = freezer.top;
  for (HandleChunk *chunk : changedHandleChunks())
    if (chunk->kind == HandleKind::Weak)
      for (Ref &slot : chunk->slots)
        freezer.freezeLiteral(slot);
  extendSnapshot(freezer.top);
}

} // namespace

std::span<const uint8_t> frozenObjectsBeforeLiterals() {
  return snapshotHeapBytes().first(literalsStart - layout::snapshotHeap);
}

void freezeHeap() {
  if (snapshotTop() == layout::snapshotHeap)
    mapSnapshotHeap();
  atSafepoint([] { freezeReachableObjects(); });
  freezeInternTable();
}

} // namespace jaot
