// Turns each form of the command line into the same thing: a class path and a main class.
#pragma once

#include "compiler/driver/CommandLine.h"
#include "compiler/inputs/ClassPath.h"

namespace jaot {

class JdkModules;

struct Application {
  ClassPath classPath; // It begins with the jars and folders of `modules`.
  std::vector<ModuleDescription> modules;
  std::vector<std::string> usedServices; // Those that the modules declare.
  std::string mainClass;                 // In internal form.
  bool isMainJar = false;                // The first jar's manifest named the main class.
  /// The command line's, and what the main jar's manifest adds.
  ProgramDescription description;
};

Application openApplication(const Invocation &invocation, const JdkModules &jdk);

} // namespace jaot
