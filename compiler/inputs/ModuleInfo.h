// What the driver needs of a module-info.class (JVMS 4.7.25). Classes go by their internal names.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace jaot {

struct ProvidedService {
  std::string service;
  std::vector<std::string> providers;
};

struct ModuleInfo {
  std::string name;
  std::string mainClass;             // Empty if it has none.
  std::vector<std::string> required; // At run time, so without `requires static`.
  std::vector<std::string> uses;
  std::vector<ProvidedService> provides;
};

/// `origin` names the file in a failure.
ModuleInfo parseModuleInfo(std::vector<uint8_t> bytes, std::string_view origin);

} // namespace jaot
