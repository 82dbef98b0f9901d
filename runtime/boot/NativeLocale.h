// The C library's locale, in Java's terms. An executable calls setlocale as it starts.
#pragma once

#include <string_view>

namespace jaot {

/// The value of native.encoding and sun.jnu.encoding.
std::string_view nativeEncoding();

/// The parts other than the language may be empty.
struct LocaleName {
  std::string_view language;
  std::string_view script;
  std::string_view country;
  std::string_view variant;
};

/// Takes language[_country][.encoding][@modifier].
LocaleName parseLocaleName(std::string_view name);

} // namespace jaot
