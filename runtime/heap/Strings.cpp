#include "runtime/heap/Strings.h"

#include "runtime/heap/Heap.h"
#include "runtime/heap/StringText.h"
#include "runtime/loader/Known.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace jaot {

namespace {

constinit KnownField<ByteArray *> stringValue{"java/lang/String", "value"};
constinit KnownField<jbyte> stringCoder{"java/lang/String", "coder"};

constexpr char32_t replacementCharacter = 0xFFFD;
constexpr char32_t firstSupplementary = 0x1'0000;
constexpr char32_t lastCodePoint = 0x10'FFFF;
constexpr uint32_t highSurrogates = 0xD800;
constexpr uint32_t lowSurrogates = 0xDC00;

bool isIn(uint32_t surrogates, uint32_t unit) { return unit >> 10 == surrogates >> 10; }

/// Removes one sequence from the text. Surrogates and a two-byte zero pass, as modified UTF-8 has them.
char32_t takeCodePoint(std::string_view &utf8) {
  auto lead = static_cast<uint8_t>(utf8.front());
  utf8.remove_prefix(1);
  int size = std::countl_one(lead);
  if (size == 0)
    return lead;
  if (size == 1 || size > 4)
    return replacementCharacter;
  char32_t code = lead & (0x7F >> size);
  while (--size) {
    if (utf8.empty() || (utf8.front() & 0xC0) != 0x80)
      return replacementCharacter;
    code = code << 6 | (utf8.front() & 0x3F);
    utf8.remove_prefix(1);
  }
  return code <= lastCodePoint ? code : replacementCharacter;
}

std::u16string decodeUtf8(std::string_view utf8) {
  std::u16string utf16;
  utf16.reserve(utf8.size());
  while (!utf8.empty()) {
    char32_t code = takeCodePoint(utf8);
    if (code < firstSupplementary) {
      utf16 += static_cast<char16_t>(code);
    } else {
      utf16 += static_cast<char16_t>(highSurrogates + ((code - firstSupplementary) >> 10));
      utf16 += static_cast<char16_t>(lowSurrogates + (code & 0x3FF));
    }
  }
  return utf16;
}

void appendSequence(std::string &utf8, char32_t code) {
  int trailing = code < 0x800 ? 1 : code < firstSupplementary ? 2 : 3;
  utf8 += static_cast<char>(0xFF80 >> trailing | code >> 6 * trailing);
  while (trailing--)
    utf8 += static_cast<char>(0x80 | (code >> 6 * trailing & 0x3F));
}

} // namespace

StringText StringText::of(String &string) {
  ByteArray &value = *stringValue.get(string);
  return {{reinterpret_cast<const char *>(value.data()), static_cast<size_t>(value.length)},
          stringCoder.get(string) != 0};
}

StringText StringText::fromUtf8(std::string_view utf8, std::string &storage) {
  if (std::ranges::all_of(utf8, [](char byte) { return (byte & 0x80) == 0; }))
    return {utf8, false};
  return fromUtf16(decodeUtf8(utf8), storage);
}

StringText StringText::fromUtf16(std::u16string_view utf16, std::string &storage) {
  bool isWide = std::ranges::any_of(utf16, [](char16_t unit) { return unit > UINT8_MAX; });
  if (isWide)
    storage.assign(reinterpret_cast<const char *>(utf16.data()), utf16.size() * sizeof(char16_t));
  else
    storage.assign(utf16.begin(), utf16.end());
  return {storage, isWide};
}

uint32_t StringText::hash() const {
  uint32_t hash = 0;
  for (size_t i = 0; i < length(); ++i)
    hash = hash * 31 + (*this)[i];
  return hash;
}

String *StringText::toString() const {
  // Allocation refuses the greatest length with the error that a longer one deserves.
  ByteArray *value =
      allocatePrimitiveArray<jbyte>(static_cast<jint>(std::min<size_t>(bytes.size(), INT32_MAX)));
  std::ranges::copy(bytes, value->data());
  auto *string = static_cast<String *>(allocateInstance(*stringValue.field().holder));
  stringValue.set(*string, value);
  stringCoder.set(*string, static_cast<jbyte>(isWide));
  return string;
}

String *newString(std::string_view utf8) {
  std::string storage;
  return StringText::fromUtf8(utf8, storage).toString();
}

String *newString(std::u16string_view utf16) {
  std::string storage;
  return StringText::fromUtf16(utf16, storage).toString();
}

std::string toModifiedUtf8(String &string) { return StringText::of(string).toModifiedUtf8(); }

std::string StringText::toModifiedUtf8() const {
  std::string utf8;
  utf8.reserve(length());
  for (size_t i = 0; i < length(); ++i) {
    if (char16_t unit = (*this)[i]; unit != 0 && unit < 0x80)
      utf8 += static_cast<char>(unit);
    else
      appendSequence(utf8, unit);
  }
  return utf8;
}

std::string toUtf8(String &string) {
  StringText text = StringText::of(string);
  std::string utf8;
  utf8.reserve(text.length());
  for (size_t i = 0; i < text.length(); ++i) {
    char32_t unit = text[i];
    if (unit < 0x80)
      utf8 += static_cast<char>(unit);
    else if (isIn(highSurrogates, unit) && i + 1 < text.length() && isIn(lowSurrogates, text[i + 1]))
      appendSequence(utf8,
                     firstSupplementary + ((unit - highSurrogates) << 10) + (text[++i] - lowSurrogates));
    else if (isIn(highSurrogates, unit) || isIn(lowSurrogates, unit))
      utf8 += '?'; // As String.getBytes has it.
    else
      appendSequence(utf8, unit);
  }
  return utf8;
}

std::u16string toUtf16(String &string) {
  StringText text = StringText::of(string);
  std::u16string utf16(text.length(), 0);
  for (size_t i = 0; i < utf16.size(); ++i)
    utf16[i] = text[i];
  return utf16;
}

} // namespace jaot
