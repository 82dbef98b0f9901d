// The patterns of the lists in this folder: a name, or a prefix followed by "*". One that begins with "!"
// excludes, and the last that matches decides.
#pragma once

#include <span>
#include <string_view>

namespace jaot {

constexpr bool matchesPatterns(std::span<const std::string_view> patterns, std::string_view name) {
  bool isIncluded = false;
  for (std::string_view pattern : patterns) {
    bool excludes = pattern.starts_with('!');
    pattern.remove_prefix(excludes);
    if (pattern.ends_with('*') ? name.starts_with(pattern.substr(0, pattern.size() - 1)) : name == pattern)
      isIncluded = !excludes;
  }
  return isIncluded;
}

} // namespace jaot
