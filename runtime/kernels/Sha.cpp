// The compression functions of SHA-1, SHA-256 and SHA-512 (FIPS 180-4, 6).
#include "runtime/kernels/Blocks.h"
#include "runtime/kernels/Kernel.h"
#include "runtime/loader/Known.h"

#include <bit>
#include <cstring>
#include <utility>

namespace jaot {
namespace {

constinit KnownField<Array *> sha1State{"sun/security/provider/SHA", "state"};
constinit KnownField<Array *> sha256State{"sun/security/provider/SHA2", "state"};
constinit KnownField<Array *> sha256Constants{"sun/security/provider/SHA2", "ROUND_CONSTS"};
constinit KnownField<Array *> sha512State{"sun/security/provider/SHA5", "state"};
constinit KnownField<Array *> sha512Constants{"sun/security/provider/SHA5", "ROUND_CONSTS"};

/// Four of the 80 rounds. The instructions keep A in the highest lane, and E apart.
template <int Step>
[[JAOT_SHA, gnu::always_inline]] inline void stepSha1(__m128i &abcd, __m128i &previous,
                                                      __m128i (&schedule)[4]) {
  __m128i &words = schedule[Step % 4];
  if constexpr (Step >= 4)
    words = _mm_sha1msg2_epu32(_mm_sha1msg1_epu32(words, schedule[(Step + 1) % 4]) ^ schedule[(Step + 2) % 4],
                               schedule[(Step + 3) % 4]);
  __m128i input = Step == 0 ? _mm_add_epi32(previous, words) : _mm_sha1nexte_epu32(previous, words);
  previous = abcd;
  abcd = _mm_sha1rnds4_epu32(abcd, input, Step / 5);
}

template <int... Step>
[[JAOT_SHA]] void compressSha1(jint *state, const uint8_t *in, jint blocks,
                               std::integer_sequence<int, Step...>) {
  __m128i abcd = _mm_shuffle_epi32(loadBlock(state), 0x1B);
  __m128i e = _mm_set_epi32(state[4], 0, 0, 0);
  for (; blocks > 0; --blocks) {
    __m128i schedule[4];
    for (__m128i &words : schedule)
      words = reversed(loadBlock(std::exchange(in, in + blockSize)));
    __m128i first = abcd;
    __m128i previous = e;
    (stepSha1<Step>(abcd, previous, schedule), ...);
    e = _mm_sha1nexte_epu32(previous, e);
    abcd = _mm_add_epi32(abcd, first);
  }
  storeBlock(state, _mm_shuffle_epi32(abcd, 0x1B));
  state[4] = _mm_extract_epi32(e, 3);
}

[[JAOT_SHA]] void compressSha256(jint *state, const uint8_t *in, jint blocks, const jint *constants) {
  // The instructions want the eight words as ABEF and CDGH.
  __m128i cdab = _mm_shuffle_epi32(loadBlock(state), 0xB1);
  __m128i efgh = _mm_shuffle_epi32(loadBlock(state + 4), 0x1B);
  __m128i abef = _mm_alignr_epi8(cdab, efgh, 8);
  __m128i cdgh = _mm_blend_epi16(efgh, cdab, 0xF0);
  for (; blocks > 0; --blocks) {
    __m128i firstAbef = abef;
    __m128i firstCdgh = cdgh;
    __m128i schedule[4];
#pragma GCC unroll 16
    for (ptrdiff_t step = 0; step < 16; ++step) {
      __m128i &words = schedule[step % 4];
      if (step < 4) {
        words = loadBigEndian(std::exchange(in, in + blockSize));
      } else {
        __m128i latest = schedule[(step + 3) % 4];
        words = _mm_sha256msg1_epu32(words, schedule[(step + 1) % 4]);
        words = _mm_sha256msg2_epu32(
            _mm_add_epi32(words, _mm_alignr_epi8(latest, schedule[(step + 2) % 4], 4)), latest);
      }
      __m128i input = _mm_add_epi32(words, loadBlock(constants + 4 * step));
      cdgh = _mm_sha256rnds2_epu32(cdgh, abef, input);
      abef = _mm_sha256rnds2_epu32(abef, cdgh, _mm_shuffle_epi32(input, 0x0E));
    }
    abef = _mm_add_epi32(abef, firstAbef);
    cdgh = _mm_add_epi32(cdgh, firstCdgh);
  }
  __m128i feba = _mm_shuffle_epi32(abef, 0x1B);
  __m128i dchg = _mm_shuffle_epi32(cdgh, 0xB1);
  storeBlock(state, _mm_blend_epi16(feba, dchg, 0xF0));
  storeBlock(state + 4, _mm_alignr_epi8(dchg, feba, 8));
}

using WordPair = uint64_t __attribute__((vector_size(16)));

template <int First, int Second, int Shift>
[[gnu::always_inline]] inline WordPair smallSigma(WordPair x) {
  return (x >> First | x << (64 - First)) ^ (x >> Second | x << (64 - Second)) ^ x >> Shift;
}

/// Vector units extend the schedule, two words at a time, while the integer units do the rounds.
[[JAOT_AVX2]] void compressSha512(uint64_t *state, const uint8_t *in, jint blocks,
                                  const uint64_t *constants) {
  for (; blocks > 0; --blocks) {
    WordPair schedule[8];
    for (WordPair &pair : schedule)
      pair =
          std::bit_cast<WordPair>(_mm_shuffle_epi32(loadBigEndian(std::exchange(in, in + blockSize)), 0xB1));
    uint64_t v[8];
    std::memcpy(v, state, sizeof(v));
    for (int start = 0; start < 80; start += 16) {
#pragma GCC unroll 16
      for (int round = 0; round < 16; ++round) {
        auto at = [&](int letter) -> uint64_t & { return v[(16 + letter - round) % 8]; };
        auto ahead = [&](int pairs) -> WordPair & { return schedule[(round / 2 + pairs) % 8]; };
        uint64_t a = at(0);
        uint64_t e = at(4);
        uint64_t sum = at(7) + constants[start + round] + ahead(0)[round % 2] +
                       (at(6) ^ (e & (at(5) ^ at(6)))) +
                       (std::rotr(e, 14) ^ std::rotr(e, 18) ^ std::rotr(e, 41));
        at(3) += sum;
        at(7) = sum + (at(1) ^ ((a ^ at(1)) & (at(1) ^ at(2)))) +
                (std::rotr(a, 28) ^ std::rotr(a, 34) ^ std::rotr(a, 39));
        if (round % 2 == 1)
          ahead(0) += smallSigma<1, 8, 7>(WordPair{ahead(0)[1], ahead(1)[0]}) +
                      WordPair{ahead(4)[1], ahead(5)[0]} + smallSigma<19, 61, 6>(ahead(7));
      }
    }
    for (int index = 0; index < 8; ++index)
      state[index] += v[index];
  }
}

} // namespace

extern "C" {

/// Compresses each block that starts at or before `last`, and returns the offset after them.
KernelResult jaotKernelDigestBlocks(Object *digest, Array *source, jint from, jint last) {
  auto isOf = [&](const KnownFieldBase &state) { return digest->klass->isSubtypeOf(*state.field().holder); };
  jint size = isOf(sha512State) ? 128 : 64;
  jint blocks = from >= 0 && last >= from ? (last - from) / size + 1 : 0;
  const uint8_t *in =
      blocks > 0 && blocks <= INT32_MAX / size ? bytesOf(source, from, blocks * size) : nullptr;
  if (!in)
    return declined;
  if (isOf(sha256State) && hasFeature(Feature::Sha))
    compressSha256(rangeOf<jint>(sha256State.get(*digest), 0, 8), in, blocks,
                   rangeOf<jint>(sha256Constants.getStatic(), 0, 64));
  else if (isOf(sha1State) && hasFeature(Feature::Sha))
    compressSha1(rangeOf<jint>(sha1State.get(*digest), 0, 5), in, blocks,
                 std::make_integer_sequence<int, 20>());
  else if (isOf(sha512State) && hasFeature(Feature::Avx2))
    compressSha512(rangeOf<uint64_t>(sha512State.get(*digest), 0, 8), in, blocks,
                   rangeOf<uint64_t>(sha512Constants.getStatic(), 0, 80));
  else
    return declined;
  return from + blocks * size;
}

KernelResult jaotKernelDigestBlock(Object *digest, Array *source, jint from) {
  return jaotKernelDigestBlocks(digest, source, from, from);
}

} // extern "C"

} // namespace jaot
