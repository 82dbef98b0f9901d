// What the JDK pack has code for.
#pragma once

#include "runtime/loader/Class.h"
#include "runtime/loader/Module.h"

#include <algorithm>

namespace jaot {

/// These modules are in the base snapshot and compiled, but for a few classes that tools/BuildPack.cpp lists.
constexpr std::string_view prebuiltModules[] = {"java.base", "java.logging"};

inline bool isPrebuilt(std::string_view module) { return std::ranges::count(prebuiltModules, module) > 0; }
inline bool isPrebuilt(const Class &klass) {
  return klass.module->isNamed() && isPrebuilt(klass.module->name.view());
}

} // namespace jaot
