#include "compiler/driver/JdkModules.h"

#include "compiler/inputs/ClassNames.h"
#include "compiler/support/Diagnostics.h"
#include "compiler/support/Suggest.h"
#include "runtime/loader/Module.h"
#include "runtime/store/Jimage.h"
#include "runtime/store/Store.h"
#include "runtime/store/StoreFormat.h"

#include <algorithm>

namespace jaot {

JdkModules::JdkModules() {
  Jimage(jdkImage().data()).forEachResource([&](JimageResource &resource) {
    if (resource.path != moduleInfoFile)
      return;
    std::vector<uint8_t> bytes(resource.size);
    if (!unpack(resource.isCompressed ? Packing::Zstd : Packing::None, resource.content, bytes))
      fail("the JDK pack is damaged");
    modules.emplace(resource.module, parseModuleInfo(std::move(bytes), resource.module));
  });
}

void JdkModules::addWithRequired(Names &chosen, std::string_view module) const {
  auto found = modules.find(module);
  if (found == modules.end()) {
    Suggestion suggestion(module);
    for (const auto &[name, info] : modules)
      suggestion.consider(name);
    fail("module ", module, " not found", suggestion.text());
  }
  if (chosen.emplace(module).second)
    for (const std::string &required : found->second.required)
      addWithRequired(chosen, required);
}

std::vector<std::string> classesOfJdkModule(std::string_view module) {
  std::vector<std::string> names;
  Jimage(jdkImage().data()).forEachResource([&](JimageResource &resource) {
    if (resource.module == module)
      if (std::string_view name = classNameOfPath(resource.path); !name.empty())
        names.emplace_back(name);
  });
  std::ranges::sort(names);
  return names;
}

std::string_view jdkModuleOfClass(std::string_view name) { return jdkModuleOfPackage(packageNameOf(name)); }

} // namespace jaot
