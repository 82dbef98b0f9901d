// Comparing, searching and recoding the arrays behind strings. Most strings are short, so these use SSE2,
// which needs neither a test of the processor nor a long run to pay.
#include "runtime/kernels/Kernel.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <emmintrin.h>

namespace jaot {
namespace {

constexpr jint lanes = 16;

__m128i loadLanes(const void *from) { return _mm_loadu_si128(static_cast<const __m128i *>(from)); }
void storeLanes(void *to, __m128i value) { _mm_storeu_si128(static_cast<__m128i *>(to), value); }
unsigned equalLanes(__m128i left, __m128i right) { return _mm_movemask_epi8(_mm_cmpeq_epi8(left, right)); }

uint64_t loadWord(const uint8_t *from) {
  uint64_t word = 0;
  std::memcpy(&word, from, sizeof(word));
  return word;
}

/// The first index at which two runs of an array's bytes differ, or their length. The last word is read
/// backwards from the end, into the array's header if need be, so there is no loop over single bytes.
jint mismatch(const uint8_t *left, const uint8_t *right, jint length) {
  jint index = 0;
  for (; index + lanes <= length; index += lanes)
    if (unsigned differing = equalLanes(loadLanes(left + index), loadLanes(right + index)) ^ 0xFFFF)
      return index + std::countr_zero(differing);
  if (index + 8 <= length) {
    if (uint64_t differing = loadWord(left + index) ^ loadWord(right + index))
      return index + std::countr_zero(differing) / 8;
    index += 8;
  }
  if (index == length)
    return length;
  uint64_t differing =
      (loadWord(left + length - 8) ^ loadWord(right + length - 8)) >> (8 * (8 - (length - index)));
  return differing ? index + std::countr_zero(differing) / 8 : length;
}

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

KernelResult jaotKernelLatin1Equals(BooleanArray *left, BooleanArray *right) {
  if (!left || !right)
    return declined;
  return left->length == right->length && mismatch(left->data(), right->data(), left->length) == left->length;
}

KernelResult jaotKernelLatin1Compare(BooleanArray *left, BooleanArray *right) {
  if (!left || !right)
    return declined;
  jint common = std::min(left->length, right->length);
  jint index = mismatch(left->data(), right->data(), common);
  return index < common ? left->data()[index] - right->data()[index] : left->length - right->length;
}

KernelResult jaotKernelLatin1IndexOfChar(Array *text, jint character, jint from, jint end) {
  if (from >= end)
    return -1;
  const uint8_t *start = bytesOf(text, from, end - from);
  if (!start)
    return declined;
  const auto *found = static_cast<const uint8_t *>(std::memchr(start, character, end - from));
  return found ? from + (found - start) : -1;
}

// A place is examined only if the pattern's first and last bytes are both there.
KernelResult jaotKernelLatin1IndexOf(Array *textArray, jint textLength, Array *patternArray, jint length,
                                     jint from) {
  const uint8_t *text = bytesOf(textArray, 0, textLength);
  const uint8_t *pattern = bytesOf(patternArray, 0, length);
  if (!text || !pattern || length == 0 || from < 0)
    return declined;
  jint last = textLength - length;
  __m128i firstByte = _mm_set1_epi8(static_cast<char>(pattern[0]));
  __m128i lastByte = _mm_set1_epi8(static_cast<char>(pattern[length - 1]));
  jint index = from;
  for (; index <= last - (lanes - 1); index += lanes) {
    unsigned places = equalLanes(loadLanes(text + index), firstByte) &
                      equalLanes(loadLanes(text + index + length - 1), lastByte);
    for (; places; places &= places - 1)
      if (jint place = index + std::countr_zero(places); mismatch(text + place, pattern, length) == length)
        return place;
  }
  for (; index <= last; ++index)
    if (text[index] == pattern[0] && mismatch(text + index, pattern, length) == length)
      return index;
  return -1;
}

KernelResult jaotKernelInflate(Array *source, jint from, Array *target, jint to, jint count) {
  const uint8_t *in = bytesOf(source, from, count);
  jchar *out = rangeOf<jchar>(target, to, count);
  if (!in || !out || source == target)
    return declined;
  std::copy_n(in, count, out);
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

KernelResult jaotKernelCountPositives(Array *array, jint from, jint count) {
  const uint8_t *bytes = bytesOf(array, from, count);
  if (!bytes)
    return declined;
  jint index = 0;
  for (; index + lanes <= count; index += lanes)
    if (unsigned negative = _mm_movemask_epi8(loadLanes(bytes + index)))
      return index + std::countr_zero(negative);
  constexpr uint64_t signs = 0x8080808080808080;
  for (; index < count; index += 8) {
    jint left = std::min(count - index, 8); // As in mismatch, a short word is read from its end.
    if (uint64_t negative = (loadWord(bytes + index + left - 8) & signs) >> (8 * (8 - left)))
      return index + std::countr_zero(negative) / 8;
  }
  return count;
}

} // extern "C"

} // namespace jaot
