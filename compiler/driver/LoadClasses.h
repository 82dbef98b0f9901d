// Loads and links classes in the build's VM, and tells the user of those that cannot be.
//
// JVMS 5.4: a class's errors surface only where it is used, so none but the main class's stop a build.
#pragma once

#include "compiler/analysis/Program.h"
#include "compiler/driver/Application.h"

namespace jaot {

void loadMainClass(const Application &application);

struct LoadedClasses {
  std::vector<Class *> classes;
  /// Each class that nobody has, and a class that cannot be linked without it.
  std::map<std::string, std::string> absent;
};

/// Loads the whole class path, and these classes of the JDK.
LoadedClasses loadProgramClasses(const ClassPath &classPath, const std::vector<std::string> &jdkClasses);
/// Loads these classes of the bootstrap loader.
std::vector<Class *> loadBootClasses(const std::vector<std::string> &names);

/// One warning, however many there are.
void warnOfAbsentClasses(const ClassPath &classPath, const LoadedClasses &loaded, const Program &program);

} // namespace jaot
