// AES, its counter mode and GCM's hash, with the processor's instructions for them.
#include "runtime/kernels/Kernel.h"
#include "runtime/loader/Known.h"

#include <immintrin.h>

#pragma clang attribute push(__attribute__((target("aes,pclmul,avx2"))), apply_to = function)

namespace jaot {
namespace {

constinit KnownClass aesClass{"com/sun/crypto/provider/AESCrypt"};
constinit KnownField<IntArray *> keyField{"com/sun/crypto/provider/AESCrypt", "K"};
constinit KnownField<Object *> cipherField{"com/sun/crypto/provider/FeedbackCipher", "embeddedCipher"};
constinit KnownField<Array *> counterField{"com/sun/crypto/provider/CounterMode", "counter"};
constinit KnownField<Array *> keyStreamField{"com/sun/crypto/provider/CounterMode", "encryptedCounter"};
constinit KnownField<jint> usedField{"com/sun/crypto/provider/CounterMode", "used"};

constexpr jint blockSize = 16;
constexpr jint batch = 8; // Independent blocks that keep the processor's pipeline full.

__m128i loadBlock(const void *from) { return _mm_loadu_si128(static_cast<const __m128i *>(from)); }
void storeBlock(void *to, __m128i block) { _mm_storeu_si128(static_cast<__m128i *>(to), block); }
__m128i reversed(__m128i block) {
  return _mm_shuffle_epi8(block, _mm_set_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
}

/// The JDK keeps its round keys as big-endian ints.
class RoundKeys {
public:
  explicit RoundKeys(Object &cipher) {
    IntArray *words = keyField.get(cipher);
    count = words && words->length >= 44 && words->length <= 60 ? words->length / 4 : 0;
    __m128i byteOrder = _mm_set_epi8(12, 13, 14, 15, 8, 9, 10, 11, 4, 5, 6, 7, 0, 1, 2, 3);
    for (ptrdiff_t round = 0; round < count; ++round)
      keys[round] = _mm_shuffle_epi8(loadBlock(words->data() + 4 * round), byteOrder);
  }

  explicit operator bool() const { return count != 0; }

  template <size_t Count>
  void encrypt(__m128i (&blocks)[Count]) const {
    for (__m128i &block : blocks)
      block = _mm_xor_si128(block, keys[0]);
    for (jint round = 1; round < count - 1; ++round)
      for (__m128i &block : blocks)
        block = _mm_aesenc_si128(block, keys[round]);
    for (__m128i &block : blocks)
      block = _mm_aesenclast_si128(block, keys[count - 1]);
  }

  /// For decryption the JDK puts the last round's key first.
  void decrypt(__m128i (&blocks)[1]) const {
    __m128i block = _mm_xor_si128(blocks[0], keys[1]);
    for (jint round = 2; round < count; ++round)
      block = _mm_aesdec_si128(block, keys[round]);
    blocks[0] = _mm_aesdeclast_si128(block, keys[0]);
  }

private:
  __m128i keys[15];
  jint count;
};

KernelResult transformBlock(bool encrypts, Object *cipher, Array *source, jint from, Array *target, jint to) {
  const uint8_t *in = bytesOf(source, from, blockSize);
  uint8_t *out = bytesOf(target, to, blockSize);
  RoundKeys keys(*cipher);
  if (!in || !out || !keys)
    return declined;
  __m128i block[] = {loadBlock(in)};
  encrypts ? keys.encrypt(block) : keys.decrypt(block);
  storeBlock(out, block[0]);
  return 0;
}

KernelResult runCounterMode(Object *mode, Array *source, jint from, jint length, Array *target, jint to) {
  const uint8_t *in = bytesOf(source, from, length);
  uint8_t *out = bytesOf(target, to, length);
  uint8_t *counterBytes = bytesOf(counterField.get(*mode), 0, blockSize);
  uint8_t *keyStream = bytesOf(keyStreamField.get(*mode), 0, blockSize);
  Object *cipher = cipherField.get(*mode);
  // Byte by byte, output that lies just ahead of its input would be read again.
  if (!in || !out || !counterBytes || !keyStream || cipher->klass != &aesClass.get() ||
      (out > in && out < in + length))
    return declined;
  RoundKeys keys(*cipher);
  if (!keys)
    return declined;

  auto counter = __builtin_bit_cast(unsigned __int128, reversed(loadBlock(counterBytes)));
  auto nextCounter = [&] { return reversed(__builtin_bit_cast(__m128i, counter++)); };
  jint used = usedField.get(*mode);
  jint done = 0;
  auto useKeyStream = [&] {
    for (; done < length && used < blockSize; ++done)
      out[done] = in[done] ^ keyStream[used++];
  };
  useKeyStream();
  while (length - done >= batch * blockSize) {
    __m128i blocks[batch];
    for (__m128i &block : blocks)
      block = nextCounter();
    keys.encrypt(blocks);
    for (__m128i block : blocks) {
      storeBlock(out + done, _mm_xor_si128(block, loadBlock(in + done)));
      done += blockSize;
    }
  }
  while (done < length) {
    __m128i block[] = {nextCounter()};
    keys.encrypt(block);
    storeBlock(keyStream, block[0]);
    used = 0;
    useKeyStream();
  }
  storeBlock(counterBytes, nextCounter());
  usedField.set(*mode, used);
  return length;
}

/// GHASH on reversed blocks is POLYVAL with its key multiplied by x (RFC 8452, appendix A), and a sum of
/// POLYVAL's products needs only one reduction.
struct ProductSum {
  __m128i low = _mm_setzero_si128();
  __m128i middle = _mm_setzero_si128();
  __m128i high = _mm_setzero_si128();

  ProductSum &add(__m128i left, __m128i right) {
    low ^= _mm_clmulepi64_si128(left, right, 0x00);
    middle ^= _mm_clmulepi64_si128(left, right, 0x01) ^ _mm_clmulepi64_si128(left, right, 0x10);
    high ^= _mm_clmulepi64_si128(left, right, 0x11);
    return *this;
  }

  __m128i reduced() const {
    __m128i polynomial = _mm_set_epi64x(0, static_cast<int64_t>(0xC200000000000000));
    __m128i folded = low ^ _mm_slli_si128(middle, 8);
    for (int half = 0; half < 2; ++half)
      folded = _mm_shuffle_epi32(folded, 0x4E) ^ _mm_clmulepi64_si128(folded, polynomial, 0x00);
    return folded ^ high ^ _mm_srli_si128(middle, 8);
  }
};

KernelResult hashBlocks(Array *source, jint from, jint count, Array *stateArray, Array *keyArray) {
  const uint8_t *in = count < INT32_MAX / blockSize ? bytesOf(source, from, count * blockSize) : nullptr;
  auto *state = rangeOf<int64_t>(stateArray, 0, 2);
  const auto *key = rangeOf<uint64_t>(keyArray, 0, 2);
  if (!in || !state || !key || count < 0)
    return declined;

  uint64_t overflow = key[0] >> 63;
  __m128i powers[batch] = {
      _mm_set_epi64x(static_cast<int64_t>((key[0] << 1 | key[1] >> 63) ^ overflow * 0xC200000000000000),
                     static_cast<int64_t>(key[1] << 1 | overflow))};
  __m128i hash = _mm_set_epi64x(state[0], state[1]);
  for (jint power = 1; power < batch && count >= batch; ++power)
    powers[power] = ProductSum().add(powers[power - 1], powers[0]).reduced();
  for (; count >= batch; count -= batch) {
    ProductSum sum;
    for (jint index = 0; index < batch; ++index, in += blockSize)
      sum.add(reversed(loadBlock(in)) ^ (index == 0 ? hash : _mm_setzero_si128()), powers[batch - 1 - index]);
    hash = sum.reduced();
  }
  for (; count > 0; --count, in += blockSize)
    hash = ProductSum().add(reversed(loadBlock(in)) ^ hash, powers[0]).reduced();
  state[0] = _mm_extract_epi64(hash, 1);
  state[1] = _mm_extract_epi64(hash, 0);
  return 0;
}

} // namespace
} // namespace jaot

#pragma clang attribute pop

namespace jaot {

static bool hasAes() {
  return __builtin_cpu_supports("aes") && __builtin_cpu_supports("pclmul") && __builtin_cpu_supports("avx2");
}

extern "C" {

KernelResult jaotKernelAesEncrypt(Object *cipher, Array *source, jint from, Array *target, jint to) {
  return hasAes() ? transformBlock(true, cipher, source, from, target, to) : declined;
}

KernelResult jaotKernelAesDecrypt(Object *cipher, Array *source, jint from, Array *target, jint to) {
  return hasAes() ? transformBlock(false, cipher, source, from, target, to) : declined;
}

KernelResult jaotKernelCounterMode(Object *mode, Array *source, jint from, jint length, Array *target,
                                   jint to) {
  return hasAes() ? runCounterMode(mode, source, from, length, target, to) : declined;
}

KernelResult jaotKernelGhash(Array *source, jint from, jint count, Array *state, Array *key) {
  return hasAes() ? hashBlocks(source, from, count, state, key) : declined;
}

} // extern "C"

} // namespace jaot
