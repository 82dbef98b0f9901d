// CRC-32 and CRC-32C. A message's check stays the same if a block is dropped and its product with the right
// power of x is added further on. So carry-less multiplication folds a long message into 64 bytes, 256 at a
// time.
#include "runtime/kernels/Crc.h"

#include "runtime/kernels/Blocks.h"
#include "runtime/kernels/Kernel.h"

#include <cstring>
#include <libdeflate.h>

namespace jaot {
namespace {

// Reflected, as the sums are.
constexpr uint32_t crc32Polynomial = 0xEDB88320;
constexpr uint32_t castagnoliPolynomial = 0x82F63B78;

constexpr size_t wide = sizeof(__m512i);
constexpr size_t streams = 4;

using Update = uint32_t(uint32_t, const void *, size_t);

constexpr int64_t powerOfX(uint32_t polynomial, size_t exponent) {
  uint32_t remainder = 0x80000000;
  for (; exponent > 0; --exponent)
    remainder = remainder >> 1 ^ (remainder & 1 ? polynomial : 0);
  return remainder;
}

/// Moves each block on by a distance in bytes. A reflected product comes out 33 bits early.
template <uint32_t Polynomial, size_t Distance>
[[JAOT_WIDE_CRYPTO]] __m512i fold(__m512i blocks) {
  constexpr __m128i powers{powerOfX(Polynomial, 8 * Distance + 64 - 33),
                           powerOfX(Polynomial, 8 * Distance - 33)};
  __m512i factors = _mm512_broadcast_i32x4(powers);
  return _mm512_clmulepi64_epi128(blocks, factors, 0x00) ^ _mm512_clmulepi64_epi128(blocks, factors, 0x11);
}

template <uint32_t Polynomial, Update Narrow>
[[JAOT_WIDE_CRYPTO]] uint32_t updateWide(uint32_t sum, const uint8_t *in, size_t length) {
  const uint8_t *end = in + length;
  __m512i sums[streams] = {{~sum}};
  for (size_t index = 0; index < streams; ++index, in += wide)
    sums[index] ^= _mm512_loadu_si512(in);
  while (static_cast<size_t>(end - in) >= streams * wide)
    for (size_t index = 0; index < streams; ++index, in += wide)
      sums[index] = fold<Polynomial, streams * wide>(sums[index]) ^ _mm512_loadu_si512(in);
  __m512i rest = sums[0];
  for (size_t index = 1; index < streams; ++index)
    rest = fold<Polynomial, wide>(rest) ^ sums[index];
  for (; static_cast<size_t>(end - in) >= wide; in += wide)
    rest = fold<Polynomial, wide>(rest) ^ _mm512_loadu_si512(in);

  uint8_t tail[2 * wide];
  _mm512_storeu_si512(tail, rest);
  _mm512_storeu_si512(tail + wide, _mm512_maskz_loadu_epi8((uint64_t{1} << (end - in)) - 1, in));
  return Narrow(~0U, tail, wide + (end - in));
}

template <uint32_t Polynomial, Update Narrow>
uint32_t update(uint32_t sum, const void *bytes, size_t length) {
  if (length >= 2 * streams * wide && hasFeature(Feature::WideCrypto))
    return updateWide<Polynomial, Narrow>(sum, static_cast<const uint8_t *>(bytes), length);
  return Narrow(sum, bytes, length);
}

[[JAOT_AVX2]] uint32_t updateCastagnoli(uint32_t sum, const void *bytes, size_t length) {
  const auto *in = static_cast<const uint8_t *>(bytes);
  sum = ~sum;
  for (uint64_t word = 0; length >= sizeof(word); length -= sizeof(word), in += sizeof(word)) {
    std::memcpy(&word, in, sizeof(word));
    sum = static_cast<uint32_t>(_mm_crc32_u64(sum, word));
  }
  for (; length > 0; --length)
    sum = _mm_crc32_u8(sum, *in++);
  return ~sum;
}

/// The JDK's CRC32C keeps its sum unfinished.
KernelResult updateCrc32c(jint sum, const void *bytes, jint length) {
  if (!bytes || length < 0 || !hasFeature(Feature::Avx2))
    return declined;
  return static_cast<jint>(
      ~update<castagnoliPolynomial, updateCastagnoli>(~static_cast<uint32_t>(sum), bytes, length));
}

} // namespace

uint32_t updateCrc32(uint32_t sum, const void *bytes, size_t length) {
  return update<crc32Polynomial, libdeflate_crc32>(sum, bytes, length);
}

extern "C" {

KernelResult jaotKernelCrc32c(jint sum, Array *array, jint from, jint end) {
  return updateCrc32c(sum, bytesOf(array, from, end - from), end - from);
}

KernelResult jaotKernelCrc32cDirect(jint sum, const uint8_t *address, jint from, jint end) {
  return updateCrc32c(sum, address + from, end - from);
}

} // extern "C"

} // namespace jaot
