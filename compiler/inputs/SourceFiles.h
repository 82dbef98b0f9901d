// Compiles Main.java with a JDK's javac, as `java Main.java` does.
#pragma once

#include "compiler/inputs/Container.h"

namespace jaot {

/// Other sources below the first file's package root are compiled as they are needed.
Container compileSources(const std::vector<std::string> &files, const std::string &classPath,
                         const std::vector<std::string> &flags);

} // namespace jaot
