#include "runtime/heap/DirtyCards.h"

#include "runtime/heap/LargeObjects.h"

namespace jaot::gc {

namespace {

/// Calls visit(address) for each card that has one of these bits. Most blocks have none, and cost one vector
/// test.
template <class Visit>
void forEachCardWith(uint8_t bits, Address from, Address to, Visit visit) {
  constexpr size_t cardsPerWord = sizeof(uint64_t);
  constexpr size_t wordsPerBlock = cardsPerBlock / cardsPerWord;
  uint64_t mask = bits * 0x0101'0101'0101'0101U;
  for (Address block = from; block < to; block += blockSize) {
    const auto *words = reinterpret_cast<const uint64_t *>(&cardAt(block));
    uint64_t any = 0;
    for (size_t i = 0; i < wordsPerBlock; ++i)
      any |= words[i];
    if (!(any & mask)) [[likely]]
      continue;
    for (size_t i = 0; i < wordsPerBlock; ++i)
      for (uint64_t word = words[i] & mask; word; word &= word - 1)
        visit(block + (i * cardsPerWord + __builtin_ctzll(word) / 8) * cardSize);
  }
}

} // namespace

void takeDirtyCards(bool isFull, std::vector<DirtyCard> &cards) {
  cards.clear();
  auto list = [&](Address card, const Object *firstObject) {
    cards.push_back({static_cast<uint32_t>(card >> layout::cardShift), Ref::to(firstObject)});
  };

  uint8_t wanted = isFull ? layout::dirtyCard | scannedCard : layout::dirtyCard;
  forEachCardWith(wanted, layout::snapshotHeap, snapshotTop(), [&](Address card) {
    cardAt(card) = scannedCard;
    list(card, &snapshotObjectCovering(card));
  });

  Object *large = nullptr;
  forEachCardWith(layout::dirtyCard, layout::heap, space.top(), [&](Address card) {
    cardAt(card) = 0;
    if (isFull)
      return;
    if (kindAt(card) == BlockKind::Old) {
      list(card, nullptr);
    } else if (kindAt(card) == BlockKind::Large) {
      if (!large || card >= endOf(*large))
        large = LargeObjects::owning(card);
      if (large && statusOf(*large) & oldBit)
        list(card, large);
    }
  });
}

} // namespace jaot::gc
