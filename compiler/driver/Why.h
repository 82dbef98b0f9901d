// --why: the chain that keeps a method, a class or a JDK module in the executable.
#pragma once

#include "compiler/analysis/PackUse.h"
#include "compiler/driver/ChooseModules.h"

namespace jaot {

/// Takes "module", "package.Class" or "package.Class.method", and fails if there is no such thing.
void printWhy(std::string_view name, const PackUse &use, const ChosenModules &modules, const JdkModules &jdk);

/// One sentence on how much of the pack's code is kept, and what decided that.
std::string describeOpenness(const PackUse &use);

} // namespace jaot
