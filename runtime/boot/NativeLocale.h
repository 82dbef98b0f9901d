// The C library's locale, in Java's terms.
#pragma once

#include <string_view>

namespace jaot {

/// As an executable starts: calls setlocale, unless the environment asks for C.UTF-8 alone. Loading that
/// takes sixty system calls, and all that Java needs of it is known.
void chooseNativeLocale();
/// Before foreign code first runs: makes up for what chooseNativeLocale left out.
void loadNativeLocale();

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
