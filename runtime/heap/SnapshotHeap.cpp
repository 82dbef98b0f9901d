#include "runtime/heap/SnapshotHeap.h"

#include "runtime/heap/Heap.h"
#include "runtime/heap/Shape.h"

namespace jaot::gc {

namespace {

/// What one freezing added. An earlier layer is never rewritten.
struct Layer {
  uint32_t firstCard; // An address.
  uint32_t end;
  Compact<Ref> coveringObjects; // For each card that starts in the layer.
  Compact<Layer> below;
};

Layer *topLayer() { return static_cast<Layer *>(persistentSlot(Subsystem::Heap).get()); }

} // namespace

Address snapshotTop() { return topLayer() ? topLayer()->end : layout::snapshotHeap; }

void extendSnapshot(Address newTop) {
  Address start = snapshotTop();
  Address firstCard = alignUp(start, cardSize);
  size_t cardCount = (alignUp(newTop, cardSize) - firstCard) / cardSize;
  auto *layer = new (allocateMetadata(sizeof(Layer) + cardCount * sizeof(Ref)))
      Layer{static_cast<uint32_t>(firstCard), static_cast<uint32_t>(newTop), nullptr, topLayer()};
  layer->coveringObjects = reinterpret_cast<Ref *>(layer + 1);

  Object *object = &objectAt(start);
  for (size_t i = 0; i < cardCount; ++i) {
    while (endOf(*object) <= firstCard + i * cardSize)
      object = &objectAt(endOf(*object));
    layer->coveringObjects.get()[i] = Ref::to(object);
  }
  persistentSlot(Subsystem::Heap) = layer;
}

Object &snapshotObjectCovering(Address card) {
  const Layer *layer = topLayer();
  while (card < layer->firstCard)
    layer = layer->below;
  return *layer->coveringObjects.get()[(card - layer->firstCard) / cardSize].get();
}

void forEachSnapshotObject(FunctionRef<void(Object &)> visit) {
  for (Address at = layout::snapshotHeap, top = snapshotTop(); at < top; at = endOf(objectAt(at)))
    visit(objectAt(at));
}

} // namespace jaot::gc

std::span<const uint8_t> jaot::snapshotHeapBytes() {
  return {reinterpret_cast<const uint8_t *>(layout::snapshotHeap), gc::snapshotTop() - layout::snapshotHeap};
}
