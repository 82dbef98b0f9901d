// Decides which of the JDK's modules an executable carries. One that is left out cannot be loaded at all, so
// any doubt puts a module in.
#pragma once

#include "compiler/analysis/PackUse.h"
#include "compiler/driver/Application.h"
#include "compiler/driver/References.h"

namespace jaot {

/// Read as: the module, the text, and the user if there is one.
struct ModuleReason {
  std::string text;
  std::string user;        // Another chosen module.
  bool isImplicit = false; // Nothing of the program or its command line asked for it.
};
using ChosenModules = std::map<std::string, ModuleReason, std::less<>>;

constexpr std::string_view localeDataModule = "jdk.localedata";

ChosenModules chooseJdkModules(const Invocation &invocation, const Application &application,
                               const JdkModules &jdk, const JdkReferences &references);

/// If not, the module's resource bundles are left out, and every locale has the root locale's formats.
bool keepsLocaleData(const ChosenModules &modules, const PackUse &use);

/// The classes outside the pack that the program leads to, through constant pools and service providers. They
/// are compiled with it. The current store has only the chosen modules.
std::vector<std::string> findJdkClassesToCompile(const Application &application, const JdkModules &jdk,
                                                 const JdkReferences &references);

} // namespace jaot
