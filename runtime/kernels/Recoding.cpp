// Copying strings between their two encodings and arrays of characters.
#include "runtime/kernels/Kernel.h"

#include <algorithm>
#include <emmintrin.h>

namespace jaot {
namespace {

constexpr jint lanes = 16;

__m128i loadLanes(const void *from) { return _mm_loadu_si128(static_cast<const __m128i *>(from)); }
void storeLanes(void *to, __m128i value) { _mm_storeu_si128(static_cast<__m128i *>(to), value); }
unsigned equalLanes(__m128i left, __m128i right) { return _mm_movemask_epi8(_mm_cmpeq_epi8(left, right)); }

/// Copies characters to bytes up to the first that has a bit of the mask, and says how many.
KernelResult narrowWhileClear(uint16_t mask, Array *source, jint from, Array *target, jint to, jint count) {
  const jchar *in = rangeOf<jchar>(source, from, count);
  uint8_t *out = bytesOf(target, to, count);
  if (!in || !out)
    return declined;
  jint index = 0;
  for (; index + lanes <= count; index += lanes) {
    __m128i low = loadLanes(in + index);
    __m128i high = loadLanes(in + index + lanes / 2);
    __m128i unfit = _mm_and_si128(_mm_or_si128(low, high), _mm_set1_epi16(static_cast<int16_t>(mask)));
    if (equalLanes(unfit, _mm_setzero_si128()) != 0xFFFF)
      break;
    storeLanes(out + index, _mm_packus_epi16(low, high));
  }
  for (; index < count && !(in[index] & mask); ++index)
    out[index] = static_cast<uint8_t>(in[index]);
  return index;
}

} // namespace

extern "C" {

KernelResult jaotKernelInflate(Array *source, jint from, Array *target, jint to, jint count) {
  const uint8_t *in = bytesOf(source, from, count);
  jchar *out = rangeOf<jchar>(target, to, count);
  if (!in || !out || source == target)
    return declined;
  jint index = 0;
#pragma GCC unroll 2
  for (; index <= count - lanes; index += lanes) {
    __m128i bytes = loadLanes(in + index);
    storeLanes(out + index, _mm_unpacklo_epi8(bytes, _mm_setzero_si128()));
    storeLanes(out + index + lanes / 2, _mm_unpackhi_epi8(bytes, _mm_setzero_si128()));
  }
  std::copy(in + index, in + count, out + index);
  return 0;
}

KernelResult jaotKernelCompress(Array *source, jint from, Array *target, jint to, jint count) {
  return narrowWhileClear(0xFF00, source, from, target, to, count);
}

KernelResult jaotKernelEncodeAscii(Array *source, jint from, Array *target, jint to, jint count) {
  return narrowWhileClear(0xFF80, source, from, target, to, count);
}

KernelResult jaotKernelCopyChars(Array *source, jint from, jint end, Array *target, jint to) {
  const jchar *in = from >= 0 && end >= from ? rangeOf<jchar>(source, from, end - from) : nullptr;
  jchar *out = in ? rangeOf<jchar>(target, to, end - from) : nullptr;
  if (!out)
    return declined;
  std::copy_n(in, end - from, out);
  return 0;
}

} // extern "C"

} // namespace jaot
