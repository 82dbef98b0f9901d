// Makes the store of an executable from the pack's, which is the current one, and the program's files.
#pragma once

#include "compiler/driver/ChooseModules.h"
#include "compiler/inputs/ClassPath.h"

namespace jaot {

/// Where the executable shows this entry of its class path.
std::string embeddedPathOf(const ClassPath &classPath, size_t position);

std::string writeProgramStore(const ClassPath &classPath, const ChosenModules &jdkModules,
                              bool withLocaleData);

} // namespace jaot
