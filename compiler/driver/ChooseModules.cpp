#include "compiler/driver/ChooseModules.h"

#include "compiler/analysis/Prebuilt.h"
#include "runtime/loader/Messages.h"
#include "runtime/store/Store.h"
#include "runtime/support/Concat.h"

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
};

/// The rest of java.desktop needs native libraries that executables do not have.
constexpr std::string_view usableDesktopPackages[] = {"java/beans/", "com/sun/beans/"};

bool startsWithAny(std::string_view name, std::span<const std::string_view> prefixes) {
  return llvm::any_of(prefixes, [&](std::string_view prefix) { return name.starts_with(prefix); });
}

bool isTool(std::string_view module) { return startsWithAny(module, toolModules); }

class ModuleChoice {
public:
  ModuleChoice(const JdkModules &jdk, const JdkReferences &references) : jdk(jdk), references(references) {}

  void add(std::string_view module, const ModuleReason &reason) {
    if (!jdk.contains(module)) {
      Names none;
      jdk.addWithRequired(none, module); // Fails, with a suggestion.
    }
    if (chosen.emplace(module, reason).second)
      for (const std::string &required : jdk.all().find(module)->second.required)
        add(required, {"is required by ", std::string(module), reason.isImplicit});
  }

  void addIf(const ModuleReason &reason, FunctionRef<bool(std::string_view)> isWanted) {
    for (const auto &[name, info] : jdk.all())
      if (isWanted(name))
        add(name, reason);
  }

  void addProviders() {
    for (size_t before = 0; before != chosen.size();) {
      before = chosen.size();
      for (const auto &[name, info] : jdk.all())
        for (const ProvidedService &provided : info.provides)
          addIfUsed(provided.service, name);
    }
  }

  ChosenModules chosen;

private:
  bool isNamed(std::string_view service) const {
    return references.classes.contains(service) || llvm::any_of(serviceFacades, [&](ServiceFacade facade) {
             auto next = references.classes.lower_bound(facade.prefix);
             return facade.service == service && next != references.classes.end() &&
                    next->starts_with(facade.prefix);
           });
  }

  /// java.base uses nearly every service, so its own uses say nothing about the program.
  void addIfUsed(std::string_view service, std::string_view provider) {
    std::string text = concat("provides ", withDots(service), " to ");
    if (isNamed(service))
      return add(provider, {text + "the program"});
    for (const auto &[user, reason] : chosen)
      if (user != "java.base" && (isTool(user) || !isTool(provider)) &&
          llvm::is_contained(jdk.all().at(user).uses, service))
        return add(provider, {text, user});
  }

  const JdkModules &jdk;
  const JdkReferences &references;
};

} // namespace

ChosenModules chooseJdkModules(const Invocation &invocation, const Application &application,
                               const JdkModules &jdk, const JdkReferences &references) {
  ModuleChoice choice(jdk, references);
  choice.addIf({"is in every executable"}, [](std::string_view name) { return isPrebuilt(name); });
  if (std::string_view module = jdkModuleOfClass(application.mainClass); !module.empty())
    choice.add(module, {"has the main class"});
  const ModuleReason named{"is named by an option, a manifest or a module of the program"};
  for (const std::string &module : llvm::concat<const std::string>(
           invocation.addModules, invocation.limitModules, application.description.jdkRoots)) {
    if (module == "ALL-SYSTEM" || module == "ALL-DEFAULT")
      choice.addIf(named, [](std::string_view name) { return !name.starts_with("jdk.incubator."); });
    else if (jdk.contains(module) || llvm::is_contained(invocation.limitModules, module))
      choice.add(module, named);
  }
  if (!invocation.limitModules.empty())
    return choice.chosen;

  for (const std::string &name : references.classes)
    choice.add(jdkModuleOfClass(name),
               {concat("has the package of ", withDots(name), ", which the program names")});
  const ProgramDescription &description = application.description;
  for (llvm::StringRef grant : llvm::concat<const std::string>(description.addOpens, description.addExports))
    if (llvm::StringRef module = grant.split('/').first; jdk.contains(module))
      choice.add(module, named);
  if (!references.classFinder.empty())
    choice.addIf(
        {concat("could be asked for by ", withDots(references.classFinder), ", which finds classes by name")},
        [](std::string_view name) { return !isTool(name); });
  choice.addIf({.text = "may be needed for the machine's locale or the program's input", .isImplicit = true},
               [](std::string_view name) { return llvm::is_contained(implicitModules, name); });
  choice.addProviders();
  return choice.chosen;
}

bool keepsLocaleData(const ChosenModules &modules, const PackUse &use) {
  // The search has not seen all of a module that is left to the interpreter.
  bool hasUnseenCode = llvm::any_of(
      modules, [](const auto &entry) { return !entry.second.isImplicit && !isPrebuilt(entry.first); });
  return !modules.contains(localeDataModule) || use.readsLocaleData || hasUnseenCode;
}

std::vector<std::string> findJdkClassesToCompile(const Application &application, const JdkModules &jdk,
                                                 const JdkReferences &references) {
  std::multimap<std::string_view, std::string_view> providers;
  for (const auto &[name, info] : jdk.all())
    for (const ProvidedService &provided : info.provides)
      for (const std::string &provider : provided.providers)
        // A service of the pack's has providers all over the JDK, and a program uses few of them. A tool
        // makes any program large, and then only what it is seen to call is compiled.
        if (!isPrebuilt(jdkModuleOfClass(provided.service)) && !isTool(name))
          providers.emplace(provided.service, provider);

  Names seen;
  std::vector<std::string> pending;
  auto reach = [&](std::string_view name) {
    if (!jdkModuleOfClass(name).empty() && seen.emplace(name).second)
      pending.emplace_back(name);
  };
  llvm::for_each(references.linkedClasses, reach);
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
      forEachNamedClass(*parseClassFile(std::move(*bytes), /*trusted=*/true),
                        [&](std::string_view named, Mention how) {
                          if (how == Mention::AsType || jdkModuleOfClass(named) == module)
                            reach(named);
                        });
      found.push_back(name);
    }
  }
  llvm::sort(found);
  return found;
}

} // namespace jaot
