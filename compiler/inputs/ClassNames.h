// Which files of a jar, folder or module are classes.
#pragma once

#include <string_view>

namespace jaot {

constexpr std::string_view classSuffix = ".class";
constexpr std::string_view moduleInfoFile = "module-info.class";

/// Empty if no loader would find a class at this path.
inline std::string_view classNameOfPath(std::string_view path) {
  if (!path.ends_with(classSuffix) || path.ends_with(moduleInfoFile) || path.starts_with("META-INF/"))
    return {};
  path.remove_suffix(classSuffix.size());
  return !path.contains('.') ? path : std::string_view();
}

} // namespace jaot
