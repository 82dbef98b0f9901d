#include "runtime/heap/DirtyCards.h"

#include "runtime/heap/LargeObjects.h"

#include <emmintrin.h>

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

uint64_t findSuspectWords(const Ref *words) {
  // First those that lie in the heap at all. SSE2 compares only signed numbers.
  uint32_t first = Ref::to(&objectAt(layout::heap)).bits;
  uint32_t count = (space.top() - layout::heap) >> layout::referenceShift;
  __m128i bias = _mm_set1_epi32(static_cast<int>(first + 0x8000'0000));
  __m128i limit = _mm_set1_epi32(static_cast<int>(count + 0x8000'0000));
  auto inHeap = [&](size_t index) {
    __m128i four = _mm_load_si128(reinterpret_cast<const __m128i *>(words + index));
    return _mm_cmplt_epi32(_mm_sub_epi32(four, bias), limit);
  };
  uint64_t candidates = 0;
  for (size_t i = 0; i < 64; i += 16) {
    __m128i sixteen = _mm_packs_epi16(_mm_packs_epi32(inHeap(i), inHeap(i + 4)),
                                      _mm_packs_epi32(inHeap(i + 8), inHeap(i + 12)));
    candidates |= static_cast<uint64_t>(_mm_movemask_epi8(sixteen)) << i;
  }

  uint64_t suspects = 0;
  for (; candidates; candidates &= candidates - 1) {
    unsigned index = __builtin_ctzll(candidates);
    suspects |= uint64_t{kindAt(addressOf(words[index].get())) > BlockKind::Old} << index;
  }
  return suspects;
}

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
