// Sixteen bytes in a vector register, for the kernels of cryptography. They need at least Feature::Avx2.
#pragma once

#include "runtime/kernels/Features.h"

#include <immintrin.h>

namespace jaot {

constexpr int blockSize = 16;
/// In one 512-bit register.
constexpr int blocksPerWide = 4;

inline __m128i loadBlock(const void *from) { return _mm_loadu_si128(static_cast<const __m128i *>(from)); }
inline void storeBlock(void *to, __m128i block) { _mm_storeu_si128(static_cast<__m128i *>(to), block); }

inline __m128i reversingOrder() { return _mm_set_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15); }

[[gnu::target("avx2")]] inline __m128i reversed(__m128i block) {
  return _mm_shuffle_epi8(block, reversingOrder());
}

/// Each of the four blocks.
[[JAOT_WIDE_CRYPTO]] inline __m512i reversed(__m512i blocks) {
  return _mm512_shuffle_epi8(blocks, _mm512_broadcast_i32x4(reversingOrder()));
}

/// Reads four big-endian ints.
[[gnu::target("avx2")]] inline __m128i loadBigEndian(const void *from) {
  return _mm_shuffle_epi8(loadBlock(from),
                          _mm_set_epi8(12, 13, 14, 15, 8, 9, 10, 11, 4, 5, 6, 7, 0, 1, 2, 3));
}

} // namespace jaot
