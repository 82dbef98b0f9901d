// Turns each form of the command line into the same thing: a class path and a main class.
#pragma once

#include "compiler/driver/CommandLine.h"
#include "compiler/inputs/ClassPath.h"

namespace jaot {

class JdkModules;

struct Application {
  ClassPath classPath;
  std::string mainClass;  // In internal form.
  std::string mainModule; // Empty unless -m named one.
  bool isMainJar = false; // The first jar's manifest named the main class.
  /// The command line's, and what the main jar's manifest adds.
  ProgramDescription description;
};

Application openApplication(const Invocation &invocation, const JdkModules &jdk);

} // namespace jaot
