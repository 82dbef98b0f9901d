// Comparing and searching arrays, those behind strings above all.
//
// Most strings are short, and what costs then is a branch on their length. AVX-512 needs none, since a masked
// load reads just the bytes that are there. Without it these use SSE2, which needs no long run to pay.
#include "runtime/kernels/Features.h"
#include "runtime/kernels/Kernel.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <immintrin.h>

namespace jaot {
namespace {

/// The bytes of a run, a vector at a time. Each question about them gives a bit for each byte.
struct MaskedChunk {
  static constexpr jint size = 32;

  [[JAOT_AVX512]] MaskedChunk(const uint8_t *start, jint left)
      : present(_bzhi_u32(~0U, std::min(left, size))), bytes(_mm256_maskz_loadu_epi8(present, start)) {}

  [[JAOT_AVX512]] uint32_t differs(const MaskedChunk &other) const {
    return _mm256_cmpneq_epi8_mask(bytes, other.bytes);
  }
  [[JAOT_AVX512]] uint32_t negative() const { return _mm256_movemask_epi8(bytes); }
  [[JAOT_AVX512]] uint32_t equals(uint8_t value) const {
    return _mm256_mask_cmpeq_epi8_mask(present, bytes, _mm256_set1_epi8(static_cast<char>(value)));
  }

  uint32_t present;
  __m256i bytes;
};

/// A short one is read backwards from its end, into the array's header if need be.
struct OverlappingChunk {
  static constexpr jint size = 16;

  OverlappingChunk(const uint8_t *start, jint left) {
    jint count = std::min(left, size);
    jint width = count > size / 2 ? size : size / 2;
    const auto *first = reinterpret_cast<const __m128i *>(start + count - width);
    bytes = width == size ? _mm_loadu_si128(first) : _mm_loadl_epi64(first);
    skipped = width - count;
    present = (1U << count) - 1;
  }

  uint32_t bitsOf(__m128i signs) const { return _mm_movemask_epi8(signs) >> skipped & present; }
  uint32_t differs(const OverlappingChunk &other) const {
    return bitsOf(~_mm_cmpeq_epi8(bytes, other.bytes));
  }
  uint32_t negative() const { return bitsOf(bytes); }
  uint32_t equals(uint8_t value) const {
    return bitsOf(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(static_cast<char>(value))));
  }

  __m128i bytes;
  uint32_t skipped;
  uint32_t present;
};

/// The first index whose bit `test(index, left)` sets, or the length.
template <class Chunk, class Test>
[[gnu::always_inline]] inline jint findFirst(jint length, Test test) {
  jint index = 0;
  for (; length - index > Chunk::size; index += Chunk::size)
    if (uint32_t found = test(index, Chunk::size))
      return index + std::countr_zero(found);
  return index + std::countr_zero(test(index, length - index) | uint64_t{1} << (length - index));
}

template <class Chunk>
struct Searches {
  [[gnu::always_inline]] static jint mismatch(const uint8_t *left, const uint8_t *right, jint length) {
    return findFirst<Chunk>(length, [&](jint index, jint count) __attribute__((always_inline)) {
      return Chunk(left + index, count).differs(Chunk(right + index, count));
    });
  }

  [[gnu::always_inline]] static KernelResult equals(BooleanArray *left, BooleanArray *right) {
    jint length = left->length;
    return length == right->length && mismatch(left->data(), right->data(), length) == length;
  }

  /// The arrays have bytes, and the strings in them elements of type T.
  template <class T>
  [[gnu::always_inline]] static KernelResult compare(BooleanArray *left, BooleanArray *right) {
    jint common = std::min(left->length, right->length);
    jint index = mismatch(left->data(), right->data(), common);
    if (index == common)
      return (left->length - right->length) / jint{sizeof(T)};
    return reinterpret_cast<T *>(left->data())[index / sizeof(T)] -
           reinterpret_cast<T *>(right->data())[index / sizeof(T)];
  }

  [[gnu::always_inline]] static KernelResult mismatchElements(const uint8_t *left, const uint8_t *right,
                                                              jint length, unsigned shift) {
    jint index = mismatch(left, right, length << shift) >> shift;
    return index == length ? -1 : index;
  }

  [[gnu::always_inline]] static KernelResult countPositives(const uint8_t *bytes, jint length) {
    return findFirst<Chunk>(length, [&](jint index, jint count) __attribute__((always_inline)) {
      return Chunk(bytes + index, count).negative();
    });
  }

  [[gnu::always_inline]] static KernelResult indexOfByte(const uint8_t *bytes, uint8_t value, jint from,
                                                         jint end) {
    jint index = from + findFirst<Chunk>(end - from, [&](jint at, jint count) __attribute__((always_inline)) {
                   return Chunk(bytes + from + at, count).equals(value);
                 });
    return index == end ? -1 : index;
  }

  [[gnu::always_inline]] static KernelResult lastIndexOfByte(const uint8_t *bytes, uint8_t value, jint end) {
    for (; end > 0; end -= Chunk::size) {
      jint start = std::max(end - Chunk::size, 0);
      if (uint32_t found = Chunk(bytes + start, end - start).equals(value))
        return start + std::bit_width(found) - 1;
    }
    return -1;
  }

  /// In bytes. A place is examined only if the pattern's first and last elements begin as they should.
  template <class T>
  [[gnu::always_inline]] static KernelResult indexOf(const uint8_t *text, jint textLength,
                                                     const uint8_t *pattern, jint length, jint from) {
    constexpr uint32_t elementStarts = sizeof(T) == 1 ? ~0U : 0x55555555;
    jint last = length - jint{sizeof(T)};
    for (jint index = from, left = textLength - length + 1 - from; left > 0;
         index += Chunk::size, left -= Chunk::size) {
      uint32_t places = Chunk(text + index, left).equals(pattern[0]) &
                        Chunk(text + index + last, left).equals(pattern[last]) & elementStarts;
      for (; places; places &= places - 1)
        if (jint place = index + std::countr_zero(places); mismatch(text + place, pattern, length) == length)
          return place / jint{sizeof(T)};
      if (left <= Chunk::size)
        break;
    }
    return -1;
  }
};

constexpr jint wordSize = 8;

/// The bits in which the bytes before `end` differ, of which only the last `count` are wanted, and come
/// first. Like OverlappingChunk it may read the headers, and it has no branch.
uint64_t differingBits(BooleanArray &left, BooleanArray &right, jint end, jint count) {
  uint64_t words[2];
  std::memcpy(&words[0], left.data() + end - wordSize, wordSize);
  std::memcpy(&words[1], right.data() + end - wordSize, wordSize);
  unsigned halfUnwanted = 4 * (wordSize - count); // One shift cannot drop all 64.
  return (words[0] ^ words[1]) >> halfUnwanted >> halfUnwanted;
}

template <class Search, class... Arguments>
[[JAOT_AVX512]] KernelResult searchMasked(Search search, Arguments... arguments) {
  return search(Searches<MaskedChunk>(), arguments...);
}

template <class Search, class... Arguments>
[[gnu::noinline]] KernelResult searchOverlapping(Search search, Arguments... arguments) {
  return search(Searches<OverlappingChunk>(), arguments...);
}

/// Calls that one of Searches in the best form for this processor.
#define JAOT_SEARCH(name, ...)                                                                               \
  [](auto... arguments) {                                                                                    \
    auto search = [](auto searches, auto... passed)                                                          \
                      __attribute__((always_inline)) { return decltype(searches)::name(passed...); };        \
    return hasFeature(Feature::Avx512) ? searchMasked(search, arguments...)                                  \
                                       : searchOverlapping(search, arguments...);                            \
  }(__VA_ARGS__)

template <class T>
KernelResult indexOfText(Array *textArray, jint textLength, Array *patternArray, jint length, jint from) {
  const auto *text = reinterpret_cast<const uint8_t *>(rangeOf<T>(textArray, 0, textLength));
  const auto *pattern = reinterpret_cast<const uint8_t *>(rangeOf<T>(patternArray, 0, length));
  constexpr jint size = sizeof(T);
  if (!text || !pattern || length == 0 || from < 0 || from > textLength)
    return declined;
  return JAOT_SEARCH(template indexOf<T>, text, textLength * size, pattern, length * size, from * size);
}

} // namespace

extern "C" {

KernelResult jaotKernelLatin1Equals(BooleanArray *left, BooleanArray *right) {
  if (!left || !right)
    return declined;
  jint length = left->length;
  if (length != right->length)
    return false;
  // A short key has often just been written, and a masked load would wait for that to reach the cache.
  if (length > 2 * wordSize)
    return JAOT_SEARCH(equals, left, right);
  jint count = std::min(length, wordSize);
  return (differingBits(*left, *right, count, count) | differingBits(*left, *right, length, count)) == 0;
}

KernelResult jaotKernelLatin1Compare(BooleanArray *left, BooleanArray *right) {
  if (!left || !right)
    return declined;
  jint count = std::min({left->length, right->length, wordSize});
  if (uint64_t bits = differingBits(*left, *right, count, count)) {
    int index = std::countr_zero(bits) / 8;
    return left->data()[index] - right->data()[index];
  }
  return count < wordSize ? left->length - right->length
                          : JAOT_SEARCH(template compare<uint8_t>, left, right);
}

KernelResult jaotKernelUtf16Compare(BooleanArray *left, BooleanArray *right) {
  return left && right ? JAOT_SEARCH(template compare<jchar>, left, right) : declined;
}

KernelResult jaotKernelMismatchRanges(Array *left, jint leftFrom, Array *right, jint rightFrom, jint length) {
  auto isWithin = [&](Array *array, jint from) {
    return array && (from | length) >= 0 && from <= array->length - length;
  };
  if (!isWithin(left, leftFrom) || !isWithin(right, rightFrom))
    return declined;
  Type type = left->klass->elementType;
  unsigned shift = sizeShiftOf(type);
  if (type == Type::Float || type == Type::Double || length > INT32_MAX >> shift) // All NaNs are alike.
    return declined;
  auto at = [&](Array *array, size_t index) {
    return &array->at<uint8_t>(layout::arrayDataOffset(type) + (index << shift));
  };
  return JAOT_SEARCH(mismatchElements, at(left, leftFrom), at(right, rightFrom), length, shift);
}

KernelResult jaotKernelMismatch(Array *left, Array *right, jint length) {
  return jaotKernelMismatchRanges(left, 0, right, 0, length);
}

KernelResult jaotKernelCountPositives(Array *array, jint from, jint count) {
  const uint8_t *bytes = bytesOf(array, from, count);
  return bytes ? JAOT_SEARCH(countPositives, bytes, count) : declined;
}

KernelResult jaotKernelLatin1IndexOfChar(Array *text, jint character, jint from, jint end) {
  if (from >= end)
    return -1;
  const uint8_t *bytes = from >= 0 ? bytesOf(text, 0, end) : nullptr;
  if (!bytes)
    return declined;
  if (end - from <= OverlappingChunk::size) // As in jaotKernelLatin1Equals.
    return Searches<OverlappingChunk>::indexOfByte(bytes, static_cast<uint8_t>(character), from, end);
  return JAOT_SEARCH(indexOfByte, bytes, static_cast<uint8_t>(character), from, end);
}

KernelResult jaotKernelLatin1LastIndexOfChar(BooleanArray *text, jint character, jint from) {
  if (!text || character >> 8 != 0)
    return declined;
  return JAOT_SEARCH(lastIndexOfByte, text->data(), static_cast<uint8_t>(character),
                     std::min(from, text->length - 1) + 1);
}

KernelResult jaotKernelUtf16IndexOfChar(Array *textArray, jint character, jint from, jint end) {
  const auto *text = reinterpret_cast<const uint8_t *>(rangeOf<jchar>(textArray, 0, end));
  if (!text || from < 0 || from > end || character >> 16 != 0)
    return declined;
  // With room before it, as an array has.
  const jchar pattern[] = {0, 0, 0, 0, static_cast<jchar>(character)};
  return JAOT_SEARCH(template indexOf<jchar>, text, 2 * end, reinterpret_cast<const uint8_t *>(pattern + 4),
                     2, 2 * from);
}

KernelResult jaotKernelLatin1IndexOf(Array *text, jint textLength, Array *pattern, jint length, jint from) {
  return indexOfText<uint8_t>(text, textLength, pattern, length, from);
}

KernelResult jaotKernelUtf16IndexOf(Array *text, jint textLength, Array *pattern, jint length, jint from) {
  return indexOfText<jchar>(text, textLength, pattern, length, from);
}

} // extern "C"

} // namespace jaot
