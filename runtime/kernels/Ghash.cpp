// GCM's hash. On reversed blocks it is POLYVAL with its key multiplied by x (RFC 8452, appendix A), and a sum
// of POLYVAL's products needs only one reduction.
#include "runtime/kernels/Blocks.h"
#include "runtime/kernels/Kernel.h"

namespace jaot {
namespace {

constexpr uint64_t polynomial = 0xC200000000000000;
constexpr jint batch = 8;
constexpr jint wideBatch = 16;

struct ProductSum {
  __m128i low{};
  __m128i middle{};
  __m128i high{};

  [[JAOT_AES]] ProductSum &add(__m128i left, __m128i right) {
    low ^= _mm_clmulepi64_si128(left, right, 0x00);
    middle ^= _mm_clmulepi64_si128(left, right, 0x01) ^ _mm_clmulepi64_si128(left, right, 0x10);
    high ^= _mm_clmulepi64_si128(left, right, 0x11);
    return *this;
  }

  [[JAOT_AES]] __m128i reduced() const {
    __m128i folded = low ^ _mm_slli_si128(middle, 8);
    for (int half = 0; half < 2; ++half)
      folded = _mm_shuffle_epi32(folded, 0x4E) ^
               _mm_clmulepi64_si128(folded, _mm_cvtsi64_si128(static_cast<int64_t>(polynomial)), 0x00);
    return folded ^ high ^ _mm_srli_si128(middle, 8);
  }
};

/// The key's powers from Count down to 1, which is the order of the blocks that they multiply.
template <jint Count>
[[JAOT_AES]] void findPowers(__m128i key, __m128i (&powers)[Count]) {
  powers[Count - 1] = key;
  for (jint power = 2; power <= Count; ++power)
    powers[Count - power] =
        ProductSum().add(powers[Count - power / 2], powers[Count - (power + 1) / 2]).reduced();
}

template <jint Count>
[[JAOT_AES]] __m128i hashNarrow(__m128i hash, __m128i key, const uint8_t *in, jint batches) {
  __m128i powers[Count];
  findPowers(key, powers);
  for (; batches > 0; --batches) {
    ProductSum sum;
    for (jint index = 0; index < Count; ++index, in += blockSize)
      sum.add(reversed(loadBlock(in)) ^ (index == 0 ? hash : __m128i{}), powers[index]);
    hash = sum.reduced();
  }
  return hash;
}

[[JAOT_WIDE_CRYPTO]] __m128i sumOfLanes(__m512i lanes) {
  __m256i half = _mm512_castsi512_si256(lanes) ^ _mm512_extracti64x4_epi64(lanes, 1);
  return _mm256_castsi256_si128(half) ^ _mm256_extracti128_si256(half, 1);
}

/// The hash so far enters through a narrow product of its own, so the wide ones need not wait for it.
[[JAOT_WIDE_CRYPTO]] __m128i hashWide(__m128i hash, __m128i key, const uint8_t *in, jint batches) {
  __m128i powers[wideBatch];
  findPowers(key, powers);
  for (; batches > 0; --batches) {
    __m512i low{};
    __m512i middle{};
    __m512i high{};
    for (jint index = 0; index < wideBatch; index += blocksPerWide, in += sizeof(__m512i)) {
      __m512i blocks = reversed(_mm512_loadu_si512(in));
      __m512i factors = _mm512_loadu_si512(powers + index);
      low ^= _mm512_clmulepi64_epi128(blocks, factors, 0x00);
      middle ^=
          _mm512_clmulepi64_epi128(blocks, factors, 0x01) ^ _mm512_clmulepi64_epi128(blocks, factors, 0x10);
      high ^= _mm512_clmulepi64_epi128(blocks, factors, 0x11);
    }
    hash = ProductSum{sumOfLanes(low), sumOfLanes(middle), sumOfLanes(high)}.add(hash, powers[0]).reduced();
  }
  return hash;
}

} // namespace

extern "C" KernelResult jaotKernelGhash(Array *source, jint from, jint count, Array *stateArray,
                                        Array *keyArray) {
  const uint8_t *in =
      count >= 0 && count < INT32_MAX / blockSize ? bytesOf(source, from, count * blockSize) : nullptr;
  auto *state = rangeOf<int64_t>(stateArray, 0, 2);
  const auto *words = rangeOf<uint64_t>(keyArray, 0, 2);
  if (!in || !state || !words || !hasFeature(Feature::Aes))
    return declined;

  uint64_t overflow = words[0] >> 63;
  __m128i key = _mm_set_epi64x(static_cast<int64_t>((words[0] << 1 | words[1] >> 63) ^ overflow * polynomial),
                               static_cast<int64_t>(words[1] << 1 | overflow));
  __m128i hash = _mm_set_epi64x(state[0], state[1]);
  auto take = [&](auto hashBatches, jint size) {
    if (count < size)
      return;
    hash = hashBatches(hash, key, in, count / size);
    in += ptrdiff_t{count - count % size} * blockSize;
    count %= size;
  };
  if (count >= 2 * wideBatch && hasFeature(Feature::WideCrypto))
    take(hashWide, wideBatch);
  take(hashNarrow<batch>, batch);
  take(hashNarrow<1>, 1);
  state[0] = hash[1];
  state[1] = hash[0];
  return 0;
}

} // namespace jaot
