// Base64 (RFC 4648), 24 bytes to 32 characters at a time. Both alphabets are ranges of ASCII plus two
// characters, so a digit and its character differ by an offset that a few comparisons choose. AVX-512 takes
// twice as much, and looks them up instead.
#include "runtime/kernels/Features.h"
#include "runtime/kernels/Kernel.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <immintrin.h>

namespace jaot {
namespace {

using Lanes = int8_t __attribute__((vector_size(32)));

constexpr jint bytesPerStep = 24;
constexpr jint charactersPerStep = 32;

struct Alphabet {
  int8_t digit62;
  int8_t digit63;
};

Alphabet alphabetFor(jint isUrl) { return isUrl ? Alphabet{'-', '_'} : Alphabet{'+', '/'}; }

[[JAOT_AVX2]] void encodeStep(const uint8_t *in, uint8_t *out, Alphabet alphabet) {
  // The second half is read from four bytes early, so that no byte past the 24 is touched.
  __m256i bytes =
      _mm256_loadu2_m128i(reinterpret_cast<const __m128i *>(in + 8), reinterpret_cast<const __m128i *>(in));
  bytes = _mm256_shuffle_epi8(bytes, _mm256_setr_epi8(1, 0, 2, 1, 4, 3, 5, 4, 7, 6, 8, 7, 10, 9, 11, 10, 5, 4,
                                                      6, 5, 8, 7, 9, 8, 11, 10, 12, 11, 14, 13, 15, 14));
  __m256i even = _mm256_mulhi_epu16(bytes & _mm256_set1_epi32(0x0FC0FC00), _mm256_set1_epi32(0x04000040));
  __m256i odd = _mm256_mullo_epi16(bytes & _mm256_set1_epi32(0x003F03F0), _mm256_set1_epi32(0x01000010));
  auto digits = __builtin_bit_cast(Lanes, even | odd);
  Lanes characters = digits < 26 ? digits + 'A' : digits < 52 ? digits + ('a' - 26) : digits + ('0' - 52);
  characters = digits == 62   ? Lanes{} + alphabet.digit62
               : digits == 63 ? Lanes{} + alphabet.digit63
                              : characters;
  std::memcpy(out, &characters, sizeof(characters));
}

/// False, with nothing written, if a character is not of the alphabet.
[[JAOT_AVX2]] bool decodeStep(const uint8_t *in, uint8_t *out, Alphabet alphabet) {
  // Few constants, so that all stay in registers.
  using Bytes [[gnu::vector_size(sizeof(Lanes))]] = uint8_t;
  Bytes text;
  std::memcpy(&text, in, sizeof(text));
  auto is62 = Bytes(Lanes(text) == alphabet.digit62);
  auto is63 = Bytes(Lanes(text) == alphabet.digit63);
  Bytes digits = ~(is62 | is63) | (is62 + 63);
  Bytes letter = (text | ' ') - 'a';
  digits = letter <= 25 ? letter + (Bytes((text | ' ') == text) & 26) : digits;
  digits = text - '0' <= 9 ? text + 4 : digits;
  auto packed = __builtin_bit_cast(__m256i, digits);
  if (_mm256_movemask_epi8(packed))
    return false;
  packed = _mm256_madd_epi16(_mm256_maddubs_epi16(packed, _mm256_set1_epi16(0x0140)),
                             _mm256_set1_epi32(0x00011000));
  packed = _mm256_shuffle_epi8(
      packed, _mm256_broadcastsi128_si256(_mm_setr_epi8(2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, 0, 0, 0, 0)));
  packed = _mm256_permutevar8x32_epi32(packed, _mm256_setr_epi32(0, 1, 2, 4, 5, 6, 0, 0));
  _mm_storeu_si128(reinterpret_cast<__m128i *>(out), _mm256_castsi256_si128(packed));
  _mm_storeu_si64(out + sizeof(__m128i), _mm256_extracti128_si256(packed, 1));
  return true;
}

/// The last step overlaps the one before it, so there is no remainder to do one group at a time.
[[JAOT_AVX2]] void encode(const uint8_t *in, size_t done, size_t length, uint8_t *out, Alphabet alphabet) {
  for (; done + bytesPerStep < length; done += bytesPerStep)
    encodeStep(in + done, out + done / 3 * 4, alphabet);
  size_t last = length - bytesPerStep;
  encodeStep(in + last, out + last / 3 * 4, alphabet);
}

[[JAOT_AVX2]] jint decode(const uint8_t *in, jint steps, uint8_t *out, Alphabet alphabet) {
  jint written = 0;
  for (; steps > 0 && decodeStep(in, out + written, alphabet); --steps, in += charactersPerStep)
    written += bytesPerStep;
  return written;
}

constexpr jint wideBytes = 48;
constexpr jint wideCharacters = 64;

using WideTable = std::array<uint8_t, wideCharacters>;

template <class Entry>
constexpr WideTable tabulate(Entry entry) {
  WideTable table{};
  for (int index = 0; index < wideCharacters; ++index)
    table[index] = static_cast<uint8_t>(entry(index));
  return table;
}

constexpr int characterOf(int digit) {
  return digit < 26 ? 'A' + digit : digit < 52 ? 'a' + digit - 26 : '0' + digit - 52;
}

/// Negative unless it is a letter or a decimal digit.
constexpr int digitOf(int character) {
  for (int digit = 0; digit < 62; ++digit)
    if (characterOf(digit) == character)
      return digit;
  return -1;
}

[[JAOT_WIDE_CRYPTO]] __m512i loadTable(const WideTable &table) { return _mm512_loadu_si512(table.data()); }

/// Returns how many bytes it took.
[[JAOT_WIDE_CRYPTO]] size_t encodeWide(const uint8_t *in, size_t length, uint8_t *out, Alphabet alphabet) {
  // Each group of three bytes is spread over four, reversed, so that its digits are runs of bits.
  static constexpr WideTable spread = tabulate([](int index) { return index / 4 * 3 + 2 - index % 4 % 3; });
  static constexpr WideTable shifts =
      tabulate([](int index) { return index / 4 % 2 * 32 + 18 - index % 4 * 6; });
  static constexpr WideTable common = tabulate(characterOf);
  __m512i characters = _mm512_mask_set1_epi8(
      _mm512_mask_set1_epi8(loadTable(common), 1ULL << 62, alphabet.digit62), 1ULL << 63, alphabet.digit63);
  size_t done = 0;
  for (; done + wideCharacters <= length; done += wideBytes, out += wideCharacters) {
    __m512i groups = _mm512_permutexvar_epi8(loadTable(spread), _mm512_loadu_si512(in + done));
    _mm512_storeu_si512(
        out, _mm512_permutexvar_epi8(_mm512_multishift_epi64_epi8(loadTable(shifts), groups), characters));
  }
  return done;
}

/// Returns how many bytes it wrote.
[[JAOT_WIDE_CRYPTO]] jint decodeWide(const uint8_t *in, jint steps, uint8_t *out, Alphabet alphabet) {
  static constexpr WideTable lowCommon = tabulate(digitOf);
  static constexpr WideTable highCommon = tabulate([](int index) { return digitOf(wideCharacters + index); });
  static constexpr WideTable gather = tabulate([](int index) { return index / 3 * 4 + 2 - index % 3; });
  __m512i digitsOf[] = {loadTable(lowCommon), loadTable(highCommon)};
  for (auto [character, digit] : {std::pair<int, char>(alphabet.digit62, 62), {alphabet.digit63, 63}})
    digitsOf[character / 64] = _mm512_mask_set1_epi8(digitsOf[character / 64], 1ULL << character % 64, digit);

  jint written = 0;
  for (; steps > 0; --steps, in += wideCharacters, written += wideBytes) {
    __m512i text = _mm512_loadu_si512(in);
    __m512i digits = _mm512_permutex2var_epi8(digitsOf[0], text, digitsOf[1]);
    if (_mm512_movepi8_mask(text | digits))
      break;
    __m512i groups = _mm512_madd_epi16(_mm512_maddubs_epi16(digits, _mm512_set1_epi16(0x0140)),
                                       _mm512_set1_epi32(0x00011000));
    _mm512_mask_storeu_epi8(out + written, (1ULL << wideBytes) - 1,
                            _mm512_permutexvar_epi8(loadTable(gather), groups));
  }
  return written;
}

} // namespace

extern "C" {

KernelResult jaotKernelBase64Encode(Object *, Array *source, jint from, jint end, Array *target, jint to,
                                    jint isUrl) {
  const uint8_t *in = from >= 0 && end > from ? bytesOf(source, from, end - from) : nullptr;
  jint length = in ? end - from : 0;
  if (length < bytesPerStep || length % 3 != 0 || length > INT32_MAX / 2 || source == target ||
      !hasFeature(Feature::Avx2))
    return declined;
  uint8_t *out = bytesOf(target, to, length / 3 * 4);
  if (!out)
    return declined;
  size_t done = hasFeature(Feature::WideCrypto) ? encodeWide(in, length, out, alphabetFor(isUrl)) : 0;
  encode(in, done, length, out, alphabetFor(isUrl));
  return 0;
}

/// The caller goes on from however many whole groups this decodes.
KernelResult jaotKernelBase64Decode(Object *, Array *source, jint from, jint end, Array *target, jint to,
                                    jint isUrl, jint) {
  const uint8_t *in = from >= 0 && end > from ? bytesOf(source, from, end - from) : nullptr;
  uint8_t *out = bytesOf(target, to, 0);
  if (!in || !out || source == target || !hasFeature(Feature::Avx2))
    return declined;
  jint steps = std::min((end - from) / charactersPerStep, (target->length - to) / bytesPerStep);
  jint written = hasFeature(Feature::WideCrypto) ? decodeWide(in, steps / 2, out, alphabetFor(isUrl)) : 0;
  jint stepsDone = written / bytesPerStep;
  written += decode(in + ptrdiff_t{stepsDone} * charactersPerStep, steps - stepsDone, out + written,
                    alphabetFor(isUrl));
  return written > 0 ? written : declined;
}

} // extern "C"

} // namespace jaot
