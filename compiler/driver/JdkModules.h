// The JDK's modules, as the current store has them.
#pragma once

#include "compiler/inputs/ModuleInfo.h"

#include <map>
#include <set>

namespace jaot {

using Names = std::set<std::string, std::less<>>;

class JdkModules {
public:
  JdkModules();

  const std::map<std::string, ModuleInfo, std::less<>> &all() const { return modules; }
  bool contains(std::string_view module) const { return modules.contains(module); }
  /// Adds the module and all that it requires.
  void addWithRequired(Names &chosen, std::string_view module) const;

private:
  std::map<std::string, ModuleInfo, std::less<>> modules;
};

/// The internal names of a module's classes, sorted.
std::vector<std::string> classesOfJdkModule(std::string_view module);
/// Empty if no JDK module has this class's package.
std::string_view jdkModuleOfClass(std::string_view name);

} // namespace jaot
