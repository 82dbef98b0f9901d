// The program's own modules: finds those on --module-path, and picks the ones that `java` would resolve.
#pragma once

#include "compiler/driver/JdkModules.h"
#include "compiler/inputs/Container.h"
#include "runtime/boot/Boot.h"

namespace jaot {

struct ProgramModule {
  Container container;
  ModuleInfo info;
  ModuleDescription description;
};

/// By name. Of two with one name in different entries of the path, the first counts.
using ProgramModules = std::map<std::string, ProgramModule, std::less<>>;

ProgramModules findProgramModules(std::string_view modulePath);

/// Drops the modules that nothing needs, and returns the JDK modules that the rest require. A root may also
/// be a JDK module, or a token of --add-modules.
Names resolveProgramModules(ProgramModules &modules, std::span<const std::string> roots,
                            const JdkModules &jdk);

} // namespace jaot
