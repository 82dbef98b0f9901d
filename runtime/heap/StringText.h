// The characters of a java.lang.String, in the form that the JDK gives them: Latin-1 if all fit, else UTF-16.
// Equal strings therefore have equal bytes.
#pragma once

#include "runtime/heap/Object.h"

#include <string>
#include <string_view>

namespace jaot {

struct StringText {
  std::string_view bytes;
  bool isWide;

  /// Points into the string's array.
  static StringText of(String &string);
  /// The result points into `storage`, or into the UTF-8 text itself.
  static StringText fromUtf8(std::string_view utf8, std::string &storage);
  static StringText fromUtf16(std::u16string_view utf16, std::string &storage);

  size_t length() const { return bytes.size() >> isWide; }
  char16_t operator[](size_t index) const {
    return isWide ? reinterpret_cast<const char16_t *>(bytes.data())[index]
                  : static_cast<uint8_t>(bytes[index]);
  }
  bool operator==(const StringText &) const = default;

  /// As String.hashCode.
  uint32_t hash() const;
  String *toString() const;
  std::string toModifiedUtf8() const;
};

} // namespace jaot
