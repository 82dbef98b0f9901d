// Finds the parts of old and snapshot objects that may refer to what a collection moves.
#pragma once

#include "runtime/heap/Shape.h"
#include "runtime/heap/SnapshotHeap.h"

#include <vector>

namespace jaot::gc {

/// A card of the snapshot or of handles that was dirty once. It may refer to old objects, so full collections
/// read it. One that is still zero refers to the snapshot alone, and no collection touches its page.
constexpr uint8_t scannedCard = 2;

struct DirtyCard {
  uint32_t index;
  Ref firstObject; // Null in an old block, where the start bits tell.

  Address address() const { return Address{index} << layout::cardShift; }
};

/// Cleans the cards, and lists those that the collection must scan. Doing so before any worker starts keeps
/// the cleaning from racing with their marking of cards.
void takeDirtyCards(bool isFull, std::vector<DirtyCard> &cards);

inline void prefetch(DirtyCard card) {
  constexpr size_t cacheLineSize = 64;
  __builtin_prefetch(&objectStartsAt(card.address()));
  for (size_t offset = 0; offset < cardSize; offset += cacheLineSize)
    __builtin_prefetch(memoryAt(card.address() + offset));
}

template <class Visit>
[[gnu::always_inline]] inline void forEachSlotIn(DirtyCard card, Visit visit) {
  Address from = card.address();
  Address to = from + cardSize;
  auto scan = [&](Object &object) { forEachSlotWithin(object, from, to, visit); };
  if (!card.firstObject.bits) {
    if (Object *straddler = lastObjectUpTo(from); straddler && addressOf(straddler) < from)
      scan(*straddler);
    forEachObjectStartingIn(from, scan);
  } else if (from >= layout::heap) {
    scan(*card.firstObject.get());
  } else {
    Address end = std::min(to, snapshotTop());
    for (Object *object = card.firstObject.get(); addressOf(object) < end; object = &objectAt(endOf(*object)))
      scan(*object);
  }
}

} // namespace jaot::gc
