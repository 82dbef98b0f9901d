// AES and its modes, with the processor's instructions for them.
#include "runtime/kernels/Blocks.h"
#include "runtime/kernels/Kernel.h"
#include "runtime/loader/Known.h"

#include <bit>
#include <utility>

namespace jaot {
namespace {

constinit KnownClass aesClass{"com/sun/crypto/provider/AESCrypt"};
constinit KnownField<IntArray *> keyField{"com/sun/crypto/provider/AESCrypt", "K"};
constinit KnownField<Object *> cipherField{"com/sun/crypto/provider/FeedbackCipher", "embeddedCipher"};
constinit KnownField<Array *> chainField{"com/sun/crypto/provider/CipherBlockChaining", "r"};
constinit KnownField<Array *> counterField{"com/sun/crypto/provider/CounterMode", "counter"};
constinit KnownField<Array *> keyStreamField{"com/sun/crypto/provider/CounterMode", "encryptedCounter"};
constinit KnownField<jint> usedField{"com/sun/crypto/provider/CounterMode", "used"};

constexpr jint batch = 8; // Independent blocks that keep the processor's pipeline full.

using Counter = unsigned __int128;
enum class Direction : bool { Encrypt, Decrypt };

/// The JDK keeps its round keys as big-endian ints.
class RoundKeys {
public:
  [[JAOT_AES]] explicit RoundKeys(Object &cipher) {
    IntArray *words = cipher.klass == &aesClass.get() ? keyField.get(cipher) : nullptr;
    count = words && words->length >= 44 && words->length <= 60 ? words->length / 4 : 0;
    for (ptrdiff_t round = 0; round < count; ++round)
      keys[round] = loadBigEndian(words->data() + 4 * round);
  }

  explicit operator bool() const { return count != 0; }

  template <Direction Way, size_t Count>
  [[JAOT_AES, gnu::always_inline]] void transform(__m128i (&blocks)[Count]) const {
    constexpr bool encrypts = Way == Direction::Encrypt;
    // For decryption the JDK puts the last round's key first.
    const __m128i *first = encrypts ? keys : keys + 1;
    for (__m128i &block : blocks)
      block ^= *first;
    for (jint round = 1; round < count - 1; ++round)
      for (__m128i &block : blocks)
        block = encrypts ? _mm_aesenc_si128(block, first[round]) : _mm_aesdec_si128(block, first[round]);
    for (__m128i &block : blocks)
      block = encrypts ? _mm_aesenclast_si128(block, keys[count - 1]) : _mm_aesdeclast_si128(block, keys[0]);
  }

  template <size_t Count>
  [[JAOT_WIDE_CRYPTO, gnu::always_inline]] void encrypt(__m512i (&blocks)[Count]) const {
    for (__m512i &block : blocks)
      block ^= _mm512_broadcast_i32x4(keys[0]);
    for (jint round = 1; round < count - 1; ++round)
      for (__m512i &block : blocks)
        block = _mm512_aesenc_epi128(block, _mm512_broadcast_i32x4(keys[round]));
    for (__m512i &block : blocks)
      block = _mm512_aesenclast_epi128(block, _mm512_broadcast_i32x4(keys[count - 1]));
  }

private:
  __m128i keys[15];
  jint count;
};

/// What is left of a call's input and output.
struct Streams {
  Streams(Array *source, jint from, jint length, Array *target, jint to)
      : in(bytesOf(source, from, length)), out(bytesOf(target, to, length)), left(length) {}

  /// The JDK's loops would read output again that lies just ahead of its input.
  explicit operator bool() const { return in && out && !(out > in && out < in + left); }

  void advance(jint bytes) {
    in += bytes;
    out += bytes;
    left -= bytes;
  }

  const uint8_t *in;
  uint8_t *out;
  jint left;
};

/// Takes blocks Count at a time. Returns what is left. With a chain, each result is xored with the block of
/// input before it.
template <Direction Way, jint Count>
[[JAOT_AES]] Streams transformBlocks(const RoundKeys &keys, Streams streams, __m128i *chain) {
  while (streams.left >= Count * blockSize) {
    __m128i blocks[Count];
    for (ptrdiff_t index = 0; index < Count; ++index)
      blocks[index] = loadBlock(streams.in + index * blockSize);
    keys.transform<Way>(blocks);
    for (__m128i block : blocks) {
      storeBlock(streams.out, chain ? block ^ std::exchange(*chain, loadBlock(streams.in)) : block);
      streams.advance(blockSize);
    }
  }
  return streams;
}

template <Direction Way>
[[JAOT_AES]] KernelResult runCodeBook(Object &cipher, Streams streams, __m128i *chain = nullptr) {
  RoundKeys keys(cipher);
  jint length = streams.left;
  if (!streams || !keys || length % blockSize != 0)
    return declined;
  streams = transformBlocks<Way, batch>(keys, streams, chain);
  transformBlocks<Way, 1>(keys, streams, chain);
  return length;
}

[[JAOT_AES]] KernelResult encryptChain(Object &mode, Streams streams) {
  uint8_t *chain = bytesOf(chainField.get(mode), 0, blockSize);
  RoundKeys keys(*cipherField.get(mode));
  jint length = streams.left;
  if (!streams || !chain || !keys || length % blockSize != 0)
    return declined;
  __m128i block[] = {loadBlock(chain)};
  for (; streams.left > 0; streams.advance(blockSize)) {
    block[0] ^= loadBlock(streams.in);
    keys.transform<Direction::Encrypt>(block);
    storeBlock(streams.out, block[0]);
  }
  storeBlock(chain, block[0]);
  return length;
}

[[JAOT_AES]] KernelResult decryptChain(Object &mode, Streams streams) {
  uint8_t *chainBytes = bytesOf(chainField.get(mode), 0, blockSize);
  if (!chainBytes)
    return declined;
  __m128i chain = loadBlock(chainBytes);
  KernelResult result = runCodeBook<Direction::Decrypt>(*cipherField.get(mode), streams, &chain);
  storeBlock(chainBytes, chain);
  return result;
}

/// Half by half, as a cast would go through memory and stall.
[[JAOT_AES]] __m128i blockOf(Counter counter) {
  return reversed(_mm_set_epi64x(static_cast<int64_t>(counter >> 64), static_cast<int64_t>(counter)));
}

/// The counter's low half does not overflow.
template <jint Count>
[[JAOT_WIDE_CRYPTO]] Streams countWide(const RoundKeys &keys, Streams streams, Counter &counter) {
  __m512i counters =
      _mm512_broadcast_i32x4(std::bit_cast<__m128i>(counter)) + __m512i{0, 0, 1, 0, 2, 0, 3, 0};
  for (; streams.left >= Count * blocksPerWide * blockSize; counter += Counter{Count} * blocksPerWide) {
    __m512i blocks[Count];
    for (__m512i &block : blocks) {
      block = reversed(counters);
      counters += _mm512_broadcast_i32x4(__m128i{blocksPerWide, 0});
    }
    keys.encrypt(blocks);
    for (__m512i block : blocks) {
      _mm512_storeu_si512(streams.out, block ^ _mm512_loadu_si512(streams.in));
      streams.advance(sizeof(block));
    }
  }
  return streams;
}

template <jint Count>
[[JAOT_AES]] Streams countNarrow(const RoundKeys &keys, Streams streams, Counter &counter) {
  while (streams.left >= Count * blockSize) {
    __m128i blocks[Count];
    for (__m128i &block : blocks)
      block = blockOf(counter++);
    keys.transform<Direction::Encrypt>(blocks);
    for (__m128i block : blocks) {
      storeBlock(streams.out, block ^ loadBlock(streams.in));
      streams.advance(blockSize);
    }
  }
  return streams;
}

[[JAOT_AES]] KernelResult runCounterMode(Object &mode, Streams streams) {
  uint8_t *counterBytes = bytesOf(counterField.get(mode), 0, blockSize);
  uint8_t *keyStream = bytesOf(keyStreamField.get(mode), 0, blockSize);
  RoundKeys keys(*cipherField.get(mode));
  if (!streams || !counterBytes || !keyStream || !keys)
    return declined;

  jint length = streams.left;
  auto counter = std::bit_cast<Counter>(reversed(loadBlock(counterBytes)));
  jint used = usedField.get(mode);
  auto useKeyStream = [&] {
    for (; streams.left > 0 && used < blockSize; streams.advance(1))
      *streams.out = *streams.in ^ keyStream[used++];
  };
  useKeyStream();
  if (hasFeature(Feature::WideCrypto) && static_cast<uint64_t>(counter) < UINT64_MAX - length) {
    streams = countWide<batch>(keys, streams, counter);
    streams = countWide<1>(keys, streams, counter);
  }
  streams = countNarrow<batch>(keys, streams, counter);
  streams = countNarrow<1>(keys, streams, counter);
  if (streams.left > 0) {
    __m128i block[] = {blockOf(counter++)};
    keys.transform<Direction::Encrypt>(block);
    storeBlock(keyStream, block[0]);
    used = 0;
    useKeyStream();
  }
  storeBlock(counterBytes, blockOf(counter));
  usedField.set(mode, used);
  return length;
}

template <Direction Way>
KernelResult runCodeBookMode(Object &mode, Streams streams) {
  return runCodeBook<Way>(*cipherField.get(mode), streams);
}

template <Direction Way>
KernelResult runOneBlock(Object *cipher, Array *source, jint from, Array *target, jint to) {
  return hasFeature(Feature::Aes) ? runCodeBook<Way>(*cipher, {source, from, blockSize, target, to})
                                  : declined;
}

} // namespace

#define JAOT_MODE_KERNEL(name, run)                                                                          \
  KernelResult jaotKernel##name(Object *mode, Array *source, jint from, jint length, Array *target,          \
                                jint to) {                                                                   \
    return hasFeature(Feature::Aes) ? run(*mode, {source, from, length, target, to}) : declined;             \
  }

extern "C" {

KernelResult jaotKernelAesEncrypt(Object *cipher, Array *source, jint from, Array *target, jint to) {
  return runOneBlock<Direction::Encrypt>(cipher, source, from, target, to);
}

KernelResult jaotKernelAesDecrypt(Object *cipher, Array *source, jint from, Array *target, jint to) {
  return runOneBlock<Direction::Decrypt>(cipher, source, from, target, to);
}

JAOT_MODE_KERNEL(CodeBookEncrypt, runCodeBookMode<Direction::Encrypt>)
JAOT_MODE_KERNEL(CodeBookDecrypt, runCodeBookMode<Direction::Decrypt>)
JAOT_MODE_KERNEL(ChainEncrypt, encryptChain)
JAOT_MODE_KERNEL(ChainDecrypt, decryptChain)
JAOT_MODE_KERNEL(CounterMode, runCounterMode)

} // extern "C"

} // namespace jaot
