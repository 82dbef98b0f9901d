// One block of SHA-224 or SHA-256 (FIPS 180-4, 6.2.2), with the SHA extensions.
#include "runtime/kernels/Kernel.h"
#include "runtime/loader/Known.h"

#include <cpuid.h>
#include <immintrin.h>

namespace jaot {
namespace {

constinit KnownField<Array *> stateField{"sun/security/provider/SHA2", "state"};
constinit KnownField<IntArray *> constantsField{"sun/security/provider/SHA2", "ROUND_CONSTS"};

bool hasShaExtensions() {
  static const bool has = [] {
    unsigned registers[4] = {};
    __get_cpuid_count(7, 0, &registers[0], &registers[1], &registers[2], &registers[3]);
    return (registers[1] & bit_SHA) != 0 && __builtin_cpu_supports("sse4.1");
  }();
  return has;
}

[[gnu::target("sha,sse4.1")]] void compress(__m128i *state, const __m128i *block, const __m128i *constants) {
  // The instructions want the eight words as ABEF and CDGH.
  __m128i cdab = _mm_shuffle_epi32(_mm_loadu_si128(state), 0xB1);
  __m128i efgh = _mm_shuffle_epi32(_mm_loadu_si128(state + 1), 0x1B);
  const __m128i firstAbef = _mm_alignr_epi8(cdab, efgh, 8);
  const __m128i firstCdgh = _mm_blend_epi16(efgh, cdab, 0xF0);

  __m128i abef = firstAbef;
  __m128i cdgh = firstCdgh;
  __m128i schedule[4];
#pragma clang loop unroll(full)
  for (int step = 0; step < 16; ++step) {
    __m128i &words = schedule[step % 4];
    if (step < 4) {
      words = _mm_shuffle_epi8(_mm_loadu_si128(block + step),
                               _mm_set_epi8(12, 13, 14, 15, 8, 9, 10, 11, 4, 5, 6, 7, 0, 1, 2, 3));
    } else {
      __m128i latest = schedule[(step + 3) % 4];
      words = _mm_sha256msg1_epu32(words, schedule[(step + 1) % 4]);
      words = _mm_sha256msg2_epu32(_mm_add_epi32(words, _mm_alignr_epi8(latest, schedule[(step + 2) % 4], 4)),
                                   latest);
    }
    __m128i input = _mm_add_epi32(words, _mm_loadu_si128(constants + step));
    cdgh = _mm_sha256rnds2_epu32(cdgh, abef, input);
    abef = _mm_sha256rnds2_epu32(abef, cdgh, _mm_shuffle_epi32(input, 0x0E));
  }

  __m128i feba = _mm_shuffle_epi32(_mm_add_epi32(abef, firstAbef), 0x1B);
  __m128i dchg = _mm_shuffle_epi32(_mm_add_epi32(cdgh, firstCdgh), 0xB1);
  _mm_storeu_si128(state, _mm_blend_epi16(feba, dchg, 0xF0));
  _mm_storeu_si128(state + 1, _mm_alignr_epi8(dchg, feba, 8));
}

} // namespace

extern "C" KernelResult jaotKernelSha256(Object *digest, Array *source, jint from) {
  const uint8_t *block = bytesOf(source, from, 64);
  auto *state = rangeOf<jint>(stateField.get(*digest), 0, 8);
  if (!block || !state || !hasShaExtensions())
    return declined;
  compress(reinterpret_cast<__m128i *>(state), reinterpret_cast<const __m128i *>(block),
           reinterpret_cast<const __m128i *>(constantsField.getStatic()->data()));
  return 0;
}

} // namespace jaot
