// The polynomial hash of strings and arrays: h = 31 * h + element.
#include "runtime/kernels/Features.h"
#include "runtime/kernels/Kernel.h"

#include <array>
#include <immintrin.h>
#include <utility>

namespace jaot {
namespace {

constexpr size_t blockSize = 32;
/// Below this, waiting for the sum of the lanes takes longer than all the products.
constexpr size_t shortestForVectors = 16;

/// 31 to the power of blockSize down to 0.
constexpr std::array<uint32_t, blockSize + 1> powers = [] {
  std::array<uint32_t, blockSize + 1> table{};
  table[blockSize] = 1;
  for (size_t index = blockSize; index > 0; --index)
    table[index - 1] = table[index] * 31;
  return table;
}();

/// The elements of one step are independent of each other, so they are summed side by side.
template <size_t Step, class T>
[[gnu::always_inline]] inline uint32_t hashSteps(uint32_t hash, const T *&elements, size_t &count) {
  for (; count >= Step; count -= Step, elements += Step) {
    uint32_t sum = 0;
    for (size_t index = 0; index < Step; ++index)
      sum += static_cast<uint32_t>(static_cast<jint>(elements[index])) * powers[blockSize - Step + index + 1];
    hash = hash * powers[blockSize - Step] + sum;
  }
  return hash;
}

constexpr size_t lanes = 8;
using Words [[gnu::vector_size(lanes * sizeof(uint32_t))]] = uint32_t;

template <class T>
[[JAOT_AVX2]] Words loadWidened(const T *elements) {
  const auto *from = reinterpret_cast<const __m128i *>(elements);
  if constexpr (sizeof(T) == 1)
    return Words(std::is_signed_v<T> ? _mm256_cvtepi8_epi32(_mm_loadl_epi64(from))
                                     : _mm256_cvtepu8_epi32(_mm_loadl_epi64(from)));
  else if constexpr (sizeof(T) == 2)
    return Words(std::is_signed_v<T> ? _mm256_cvtepi16_epi32(_mm_loadu_si128(from))
                                     : _mm256_cvtepu16_epi32(_mm_loadu_si128(from)));
  else
    return Words(_mm256_loadu_si256(reinterpret_cast<const __m256i *>(elements)));
}

/// Within whole blocks each lane sums its own elements, and is weighted only at the end.
template <class T>
[[JAOT_AVX2]] uint32_t hashBlocks(uint32_t hash, const T *&elements, size_t &count) {
  if (count >= blockSize) {
    Words sums[blockSize / lanes] = {};
    const T *next = elements;
    for (const T *end = next + count / blockSize * blockSize; next != end; hash *= powers[0])
      for (Words &sum : sums)
        sum = sum * powers[0] + loadWidened(std::exchange(next, next + lanes));
    elements = next;
    count %= blockSize;
    Words total{};
    for (size_t index = 0; index < std::size(sums); ++index)
      total += sums[index] * loadWidened(&powers[1 + index * lanes]);
    for (size_t lane = 0; lane < lanes; ++lane)
      hash += total[lane];
  }
  return hashSteps<lanes>(hash, elements, count);
}

/// The first block is taken to begin with zeros.
[[JAOT_AVX512]] uint32_t hashLatin1(uint32_t hash, const uint8_t *bytes, size_t count) {
  using Sums [[gnu::vector_size(sizeof(__m512i))]] = uint32_t;
  size_t missing = -count % blockSize;
  Sums low{};
  Sums high{};
  uint32_t present = ~0U << missing;
  uint32_t factor = powers[missing];
  for (const uint8_t *block = bytes - missing; block < bytes + count; block += blockSize) {
    __m256i loaded = _mm256_maskz_loadu_epi8(std::exchange(present, ~0U), block);
    low = low * powers[0] + Sums(_mm512_cvtepu8_epi32(_mm256_castsi256_si128(loaded)));
    high = high * powers[0] + Sums(_mm512_cvtepu8_epi32(_mm256_extracti128_si256(loaded, 1)));
    hash *= std::exchange(factor, powers[0]);
  }
  low = low * Sums(_mm512_loadu_si512(&powers[1])) +
        high * Sums(_mm512_loadu_si512(&powers[1 + blockSize / 2]));
  return hash + _mm512_reduce_add_epi32(__m512i(low));
}

template <class T>
KernelResult hashRange(Array *array, jint from, jint length, jint initial) {
  const T *elements = rangeOf<T>(array, from, length);
  if (!elements)
    return declined;
  size_t count = length;
  auto hash = static_cast<uint32_t>(initial);
  if constexpr (std::is_same_v<T, uint8_t>)
    if (count >= shortestForVectors && hasFeature(Feature::Avx512))
      return static_cast<jint>(hashLatin1(hash, elements, count));
  if (count >= shortestForVectors && hasFeature(Feature::Avx2))
    hash = hashBlocks(hash, elements, count);
  return static_cast<jint>(hashSteps<1>(hashSteps<4>(hash, elements, count), elements, count));
}

} // namespace

/// The type is one of newarray's codes, with boolean standing for unsigned bytes.
extern "C" KernelResult jaotKernelHashArray(Array *array, jint from, jint length, jint initial, jint type) {
  switch (type) {
  case 4: return hashRange<uint8_t>(array, from, length, initial);
  case 5: return hashRange<jchar>(array, from, length, initial);
  case 8: return hashRange<jbyte>(array, from, length, initial);
  case 9: return hashRange<jshort>(array, from, length, initial);
  case 10: return hashRange<jint>(array, from, length, initial);
  default: return declined;
  }
}

} // namespace jaot
