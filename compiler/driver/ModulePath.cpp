#include "compiler/driver/ModulePath.h"

#include "compiler/inputs/ClassNames.h"
#include "compiler/inputs/ClassPath.h"
#include "compiler/support/Diagnostics.h"
#include "compiler/support/Suggest.h"
#include "runtime/loader/Messages.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

namespace fs = llvm::sys::fs;

namespace jaot {
namespace {

constexpr llvm::StringLiteral servicesFolder = "META-INF/services/";

/// An explicit module's resources make packages too; an automatic one's do not.
std::vector<std::string> packagesOf(const Container &container, bool isAutomatic) {
  Names packages;
  for (auto [path, member] : container.visibleMembers()) {
    size_t slash = path.rfind('/');
    if (slash != std::string_view::npos && !path.ends_with('/') &&
        (!isAutomatic || path.ends_with(classSuffix)))
      packages.insert(withDots(path.substr(0, slash)));
  }
  return {packages.begin(), packages.end()};
}

std::vector<ProvidedService> servicesOf(const Container &container) {
  std::vector<ProvidedService> services;
  for (auto [path, member] : container.visibleMembers()) {
    llvm::StringRef name = path;
    if (!name.consume_front(servicesFolder) || !name.contains('.') || name.find_first_of("/-") != name.npos)
      continue;
    ProvidedService provided{withSlashes(name)};
    std::vector<uint8_t> text = container.read(*member);
    for (llvm::StringRef line : llvm::split(llvm::toStringRef(text), '\n'))
      if (llvm::StringRef provider = line.split('#').first.trim(); !provider.empty())
        provided.providers.push_back(withSlashes(provider));
    if (!provided.providers.empty())
      services.push_back(std::move(provided));
  }
  return services;
}

/// As ModuleFinder.of specifies.
void deriveAutomaticModule(ProgramModule &module) {
  const Container &jar = module.container;
  ModuleDescription &description = module.description;
  llvm::StringRef stem = llvm::sys::path::stem(jar.source);
  if (llvm::SmallVector<llvm::StringRef> match; llvm::Regex("-[0-9]+(\\.|$)").match(stem, &match)) {
    description.version = stem.substr(match[0].data() - stem.data() + 1);
    stem = stem.take_front(match[0].data() - stem.data());
  }
  description.name = jar.manifest.value("Automatic-Module-Name");
  if (description.name.empty()) {
    std::string spaced = stem.str();
    std::ranges::replace_if(spaced, [](char letter) { return !llvm::isAlnum(letter); }, ' ');
    llvm::SmallVector<llvm::StringRef> words;
    llvm::SplitString(spaced, words);
    description.name = llvm::join(words, ".");
  }
  description.mainClass = withDots(jar.manifest.value("Main-Class"));
  module.info = {
      .name = description.name, .mainClass = withSlashes(description.mainClass), .provides = servicesOf(jar)};
  for (const ProvidedService &provided : module.info.provides)
    description.services.push_back(
        withDots(concat(provided.service, ' ', llvm::join(provided.providers, " "))));
}

ProgramModule openModule(const std::string &path) {
  ProgramModule module{fs::is_directory(path) ? openFolder(path) : openJar(path)};
  const Container &container = module.container;
  auto members = container.visibleMembers();
  if (auto found = members.find(moduleInfoFile); found != members.end()) {
    module.description.moduleInfo = container.read(*found->second);
    module.info = parseModuleInfo(module.description.moduleInfo, container.describe(*found->second));
  } else {
    deriveAutomaticModule(module);
  }
  module.description.packages = packagesOf(container, module.description.isAutomatic());
  return module;
}

bool isModule(const std::string &path) {
  return fs::is_directory(path) ? fs::exists(concat(path, '/', moduleInfoFile)) : path.ends_with(".jar");
}

/// An entry is a module, or a folder of them.
ProgramModules findInEntry(const std::string &entry) {
  ProgramModules modules;
  if (!fs::exists(entry))
    warn("the module path's entry ", entry, " does not exist");
  else if (!isModule(entry) && !fs::is_directory(entry))
    fail(entry, " is not a module", note, "the module path takes jars, and folders of classes or of modules");
  else
    for (const std::string &path : isModule(entry) ? std::vector{entry} : pathsInFolder(entry)) {
      if (!isModule(path))
        continue;
      ProgramModule module = openModule(path);
      std::string name = module.info.name;
      if (auto [other, isNew] = modules.try_emplace(name, std::move(module)); !isNew)
        fail("two versions of module ", name, ": ", other->second.container.source, " and ", path);
    }
  return modules;
}

class Resolution {
public:
  Resolution(const ProgramModules &modules, const JdkModules &jdk) : modules(modules), jdk(jdk) {}

  void add(const std::string &name, std::string_view requirer = {}) {
    if (jdk.contains(name)) {
      ofJdk.insert(name);
      return;
    }
    auto found = modules.find(name);
    if (found == modules.end())
      failToFind(name, requirer);
    if (!resolved.insert(name).second)
      return;
    for (const std::string &required : found->second.info.required)
      add(required, name);
    if (found->second.description.isAutomatic())
      addIf([](const ProgramModule &other) { return other.description.isAutomatic(); });
  }

  void addIf(FunctionRef<bool(const ProgramModule &)> isWanted) {
    for (const auto &[name, module] : modules)
      if (isWanted(module))
        add(name);
  }

  void bindServices() {
    for (size_t before = SIZE_MAX; before != resolved.size();) {
      before = resolved.size();
      addIf([&](const ProgramModule &module) {
        return llvm::any_of(module.info.provides,
                            [&](const auto &provided) { return isUsed(provided.service); });
      });
    }
  }

  Names resolved;
  Names ofJdk;

private:
  bool isUsed(std::string_view service) const {
    return llvm::any_of(jdk.all(),
                        [&](const auto &entry) { return llvm::is_contained(entry.second.uses, service); }) ||
           llvm::any_of(resolved, [&](const std::string &name) {
             return llvm::is_contained(modules.at(name).info.uses, service);
           });
  }

  [[noreturn]] void failToFind(std::string_view name, std::string_view requirer) const {
    Suggestion suggestion(name);
    for (const std::string &candidate : llvm::make_first_range(modules))
      suggestion.consider(candidate);
    for (const std::string &candidate : llvm::make_first_range(jdk.all()))
      suggestion.consider(candidate);
    fail("module ", name, " not found", requirer.empty() ? "" : ", required by ", requirer,
         suggestion.text());
  }

  const ProgramModules &modules;
  const JdkModules &jdk;
};

} // namespace

ProgramModules findProgramModules(std::string_view modulePath) {
  ProgramModules modules;
  for (llvm::StringRef entry : llvm::split(modulePath, ':'))
    if (!entry.empty())
      modules.merge(findInEntry(entry.str()));
  return modules;
}

Names resolveProgramModules(ProgramModules &modules, std::span<const std::string> roots,
                            const JdkModules &jdk) {
  Resolution resolution(modules, jdk);
  for (const std::string &root : roots) {
    if (root == "ALL-MODULE-PATH")
      resolution.addIf([](const ProgramModule &) { return true; });
    else if (root != "ALL-SYSTEM" && root != "ALL-DEFAULT")
      resolution.add(root);
  }
  resolution.bindServices();
  std::erase_if(modules, [&](const auto &entry) { return !resolution.resolved.contains(entry.first); });
  return resolution.ofJdk;
}

} // namespace jaot
