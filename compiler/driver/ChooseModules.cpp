#include "compiler/driver/ChooseModules.h"

#include "compiler/driver/Pack.h"
#include "runtime/store/Store.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

namespace jaot {
namespace {

/// java.base turns to these unasked, as the machine's locale or the program's input leads it to.
constexpr std::string_view implicitModules[] = {"jdk.charsets", "jdk.localedata", "jdk.net", "jdk.zipfs"};

/// Large, and of use only to a program that names them or their services.
constexpr std::string_view toolModules[] = {
    "jdk.compiler",        "jdk.editpad", "jdk.graal.",  "jdk.hotspot.agent", "jdk.incubator.",
    "jdk.internal.",       "jdk.jartool", "jdk.javadoc", "jdk.jcmd",          "jdk.jconsole",
    "jdk.jdeps",           "jdk.jdi",     "jdk.jdwp.",   "jdk.jfr",           "jdk.jlink",
    "jdk.jpackage",        "jdk.jshell",  "jdk.jstatd",  "jdk.attach",        "jdk.management.jfr",
    "jdk.management.agent"};

/// Naming a class that starts so uses the service, without naming it.
struct ServiceFacade {
  std::string_view prefix;
  std::string_view service;
};
constexpr ServiceFacade serviceFacades[] = {
    {"java/security/", "java/security/Provider"},
    {"javax/crypto/", "java/security/Provider"},
    {"javax/net/ssl/", "java/security/Provider"},
    {"javax/security/", "java/security/Provider"},
    {"javax/tools/ToolProvider", "javax/tools/JavaCompiler"},
    {"javax/tools/ToolProvider", "javax/tools/DocumentationTool"},
};

/// The rest of java.desktop needs native libraries that executables do not have.
constexpr std::string_view usableDesktopPackages[] = {"java/beans/", "com/sun/beans/"};

bool startsWithAny(std::string_view name, std::span<const std::string_view> prefixes) {
  return llvm::any_of(prefixes, [&](std::string_view prefix) { return name.starts_with(prefix); });
}

bool isTool(std::string_view module) { return startsWithAny(module, toolModules); }
bool isPrebuilt(std::string_view module) { return llvm::is_contained(prebuiltModules, module); }

class ModuleChoice {
public:
  ModuleChoice(const JdkModules &jdk, const JdkReferences &references) : jdk(jdk), references(references) {}

  void add(std::string_view module) { jdk.addWithRequired(chosen, module); }

  void addIf(FunctionRef<bool(std::string_view)> isWanted) {
    for (const auto &[name, info] : jdk.all())
      if (isWanted(name))
        add(name);
  }

  void addProviders() {
    for (size_t before = 0; before != chosen.size();) {
      before = chosen.size();
      for (const auto &[name, info] : jdk.all())
        if (llvm::any_of(info.provides, [&](const auto &provided) { return needs(provided.service, name); }))
          add(name);
    }
  }

  Names chosen;

private:
  bool isNamed(std::string_view service) const {
    return references.classes.contains(service) || llvm::any_of(serviceFacades, [&](ServiceFacade facade) {
             auto next = references.classes.lower_bound(facade.prefix);
             return facade.service == service && next != references.classes.end() &&
                    next->starts_with(facade.prefix);
           });
  }

  /// java.base uses nearly every service, so its own uses say nothing about the program.
  bool needs(std::string_view service, std::string_view provider) const {
    return isNamed(service) || llvm::any_of(chosen, [&](const std::string &user) {
             return user != "java.base" && (isTool(user) || !isTool(provider)) &&
                    llvm::is_contained(jdk.all().at(user).uses, service);
           });
  }

  const JdkModules &jdk;
  const JdkReferences &references;
};

} // namespace

Names chooseJdkModules(const Invocation &invocation, const Application &application, const JdkModules &jdk,
                       const JdkReferences &references) {
  ModuleChoice choice(jdk, references);
  choice.addIf(&isPrebuilt);
  if (std::string_view module = jdkModuleOfClass(application.mainClass); !module.empty())
    choice.add(module);
  for (const std::string &module : llvm::concat<const std::string>(
           invocation.addModules, invocation.limitModules, application.description.jdkRoots)) {
    if (module == "ALL-SYSTEM" || module == "ALL-DEFAULT")
      choice.addIf([](std::string_view name) { return !name.starts_with("jdk.incubator."); });
    else if (jdk.contains(module) || llvm::is_contained(invocation.limitModules, module))
      choice.add(module);
  }
  if (!invocation.limitModules.empty())
    return choice.chosen;

  for (const std::string &name : references.classes)
    choice.add(jdkModuleOfClass(name));
  const ProgramDescription &description = application.description;
  for (llvm::StringRef grant : llvm::concat<const std::string>(description.addOpens, description.addExports))
    if (llvm::StringRef module = grant.split('/').first; jdk.contains(module))
      choice.add(module);
  choice.addIf([&](std::string_view name) {
    return llvm::is_contained(implicitModules, name) || (references.isOpenEnded && !isTool(name));
  });
  choice.addProviders();
  return choice.chosen;
}

std::vector<std::string> findJdkClassesToCompile(const Application &application, const JdkModules &jdk,
                                                 const JdkReferences &references) {
  std::multimap<std::string_view, std::string_view> providers;
  for (const auto &[name, info] : jdk.all())
    for (const ProvidedService &provided : info.provides)
      for (const std::string &provider : provided.providers)
        // A service of the pack's has providers all over the JDK, and a program uses few of them.
        if (!isPrebuilt(jdkModuleOfClass(provided.service)))
          providers.emplace(provided.service, provider);

  Names seen;
  std::vector<std::string> pending;
  auto reach = [&](std::string_view name) {
    if (!jdkModuleOfClass(name).empty() && seen.emplace(name).second)
      pending.emplace_back(name);
  };
  llvm::for_each(references.classes, reach);
  reach(application.mainClass);
  if (jdk.contains(application.description.mainModule)) {
    Names required;
    jdk.addWithRequired(required, application.description.mainModule);
    for (const std::string &module : required)
      if (!isPrebuilt(module))
        llvm::for_each(classesOfJdkModule(module), reach);
  }

  std::vector<std::string> found;
  while (!pending.empty()) {
    std::string name = std::move(pending.back());
    pending.pop_back();
    for (auto [service, provider] : llvm::make_range(providers.equal_range(name)))
      reach(provider);
    std::string_view module = jdkModuleOfClass(name);
    if (isPrebuilt(module) || (module == "java.desktop" && !startsWithAny(name, usableDesktopPackages)))
      continue;
    if (std::optional<std::vector<uint8_t>> bytes = findJdkClass(name)) {
      forEachNamedClass(*parseClassFile(std::move(*bytes), /*trusted=*/true), reach);
      found.push_back(name);
    }
  }
  llvm::sort(found);
  return found;
}

} // namespace jaot
