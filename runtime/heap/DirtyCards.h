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

/// A bit for each of the 64 words from here on that would be a young or a large object, if it were a
/// reference.
uint64_t findSuspectWords(const Ref *words);

/// Few objects in a dirty card have changed, and testing every word costs less than reading every class.
template <class Scan>
[[gnu::always_inline]] inline void forEachSuspectObject(Address card, Scan scan) {
  constexpr size_t span = 64 * sizeof(Ref);
  for (Address from = card; from < card + cardSize; from += span) {
    uint64_t suspects = findSuspectWords(reinterpret_cast<const Ref *>(from));
    while (suspects) {
      Address word = from + __builtin_ctzll(suspects) * sizeof(Ref);
      Object *object = lastObjectUpTo(word);
      Address end = std::clamp(object ? endOf(*object) : word, word + sizeof(Ref), from + span);
      if (object)
        scan(*object, word, end);
      suspects &= ~uint64_t{1} << ((end - from) / sizeof(Ref) - 1);
    }
  }
}

/// In an old block, slots that refer to old objects may be left out.
template <class Visit>
[[gnu::always_inline]] inline void forEachSlotIn(DirtyCard card, Visit visit) {
  Address from = card.address();
  Address to = from + cardSize;
  if (!card.firstObject.bits) {
    forEachSuspectObject(from, [&](Object &object, Address begin, Address end) __attribute__((
                                   always_inline)) { forEachSlotWithin(object, begin, end, visit); });
    return;
  }
  // A large object is alone in its pages; those of the snapshot lie end to end.
  Address end = from < layout::heap ? std::min(to, snapshotTop()) : 0;
  Object *object = card.firstObject.get();
  do {
    forEachSlotWithin(*object, from, to, visit);
    object = &objectAt(endOf(*object));
  } while (addressOf(object) < end);
}

} // namespace jaot::gc
