#include "runtime/boot/NativeLocale.h"

#include <array>
#include <clocale>
#include <cstdlib>
#include <langinfo.h>
#include <unistd.h>

namespace jaot {
namespace {

struct Modifier {
  std::string_view name;
  std::string_view script;
  std::string_view variant;
};

constexpr std::array modifiers{
    Modifier{"arabic", "Arab", ""},       Modifier{"cyrillic", "Cyrl", ""},
    Modifier{"devanagari", "Deva", ""},   Modifier{"iqtelif", "Latn", ""},
    Modifier{"latin", "Latn", ""},        Modifier{"nynorsk", "", "NY"},
    Modifier{"valencia", "", "valencia"},
};

constinit bool isPlainUtf8 = false;

bool namesPlainUtf8(std::string_view value) { return value == "C.UTF-8" || value == "C.utf8"; }

bool asksForPlainUtf8() {
  if (const char *all = std::getenv("LC_ALL"); all && *all)
    return namesPlainUtf8(all);
  for (char **variable = environ; variable && *variable; ++variable) {
    if (std::string_view(*variable).starts_with("LC_"))
      return false;
  }
  const char *language = std::getenv("LANG");
  return language && namesPlainUtf8(language);
}

/// Cuts the text at the separator, and returns what followed that.
std::string_view cutAt(std::string_view &text, char separator) {
  size_t position = text.find(separator);
  std::string_view rest = position == std::string_view::npos ? "" : text.substr(position + 1);
  text = text.substr(0, position);
  return rest;
}

} // namespace

void chooseNativeLocale() {
  isPlainUtf8 = asksForPlainUtf8();
  if (!isPlainUtf8)
    loadNativeLocale();
}

void loadNativeLocale() { [[maybe_unused]] static const char *once = std::setlocale(LC_ALL, ""); }

std::string_view nativeEncoding() {
  if (isPlainUtf8)
    return "UTF-8";
  std::string_view name = nl_langinfo(CODESET);
  return name == "EUC-JP" ? "EUC-JP-LINUX" : name; // glibc's differs from the standard one.
}

LocaleName parseLocaleName(std::string_view name) {
  LocaleName result;
  std::string_view modifierName = cutAt(name, '@');
  cutAt(name, '.');
  result.country = cutAt(name, '_');
  result.language = name == "C" || name == "POSIX" ? "en" : name;
  for (const Modifier &modifier : modifiers) {
    if (modifier.name == modifierName) {
      result.script = modifier.script;
      result.variant = modifier.variant;
    }
  }
  return result;
}

} // namespace jaot
