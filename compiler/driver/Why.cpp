#include "compiler/driver/Why.h"

#include "compiler/support/Suggest.h"
#include "runtime/loader/Loading.h"
#include "runtime/loader/Messages.h"
#include "runtime/loader/Module.h"
#include "runtime/store/Store.h"

#include <llvm/Support/raw_ostream.h>

namespace jaot {
namespace {

std::string nameOf(const Method &method) { return concat(method.holder->externalName(), '.', method.name); }

void printChain(Method *method, const Reached &reached) {
  for (;;) {
    Reason reason = reached.methods.lookup(method);
    if (reason.receiver) {
      Reason origin = reached.instantiated.lookup(reason.receiver);
      llvm::outs() << "    on an instance of " << reason.receiver->externalName()
                   << (origin.user ? concat(", from ", nameOf(*origin.user)) : "") << '\n';
    }
    if (!reason.user) {
      llvm::outs() << "  which " << reason.root << '\n';
      return;
    }
    method = reason.user;
    llvm::outs() << "  reached from " << nameOf(*method) << '\n';
  }
}

void explainMethod(Method &method, const PackUse &use) {
  llvm::outs() << method.externalName();
  if (method.isAbstract()) {
    llvm::outs() << " is abstract\n";
  } else if (use.reached.methods.contains(&method)) {
    llvm::outs() << (method.isCompiled ? " is compiled\n" : " is interpreted\n");
    printChain(&method, use.reached);
  } else if (method.isCompiled) {
    llvm::outs() << " is compiled, though nothing is seen to reach it\n  " << describeOpenness(use) << '\n';
    if (use.opener.user)
      printChain(use.opener.user, use.reached);
  } else {
    llvm::outs() << " is left to the interpreter: nothing is seen to reach it\n";
  }
}

void explainClass(Class &klass, const PackUse &use) {
  llvm::outs() << klass.externalName() << " has code for "
               << llvm::count_if(klass.methods, [](const Method &method) { return method.isCompiled; })
               << " of its " << klass.methods.size() << " methods\n";
  auto reached = use.reached.methods.keys();
  if (auto first = llvm::find_if(reached, [&](Method *method) { return method->holder == &klass; });
      first != reached.end())
    explainMethod(**first, use);
  else if (auto *kept = llvm::find_if(klass.methods, [](const Method &method) { return method.isCompiled; });
           kept != klass.methods.end())
    explainMethod(*kept, use);
}

void explainModule(std::string_view name, const PackUse &use, const ChosenModules &modules) {
  llvm::outs() << "module " << name << (modules.contains(name) ? " is carried\n" : " is left out\n");
  for (auto link = modules.find(name); link != modules.end(); link = modules.find(link->second.user))
    llvm::outs() << "  " << link->first << ' ' << link->second.text << link->second.user << '\n';
  if (name == localeDataModule && modules.contains(name) && !keepsLocaleData(modules, use))
    llvm::outs() << "  its names of zones, currencies and places are left out: the program is not seen to "
                    "use a locale\n";
}

} // namespace

std::string describeOpenness(const PackUse &use) {
  if (use.openness == Openness::Closed)
    return "the JDK's code is kept where the program reaches it";
  return concat(
      use.openness == Openness::Reflective ? "the JDK's general-purpose code" : "all of the JDK pack's code",
      " is kept because ", use.opener.user ? concat(nameOf(*use.opener.user), ' ') : "of ", use.opener.root);
}

void printWhy(std::string_view name, const PackUse &use, const ChosenModules &modules,
              const JdkModules &jdk) {
  showProgress("");
  if (jdk.contains(name))
    return explainModule(name, use, modules);
  std::string internalName = withSlashes(name);
  if (Class *klass = name.starts_with('[') ? nullptr : peekClass(applicationLoader(), internalName))
    return explainClass(*klass, use);

  std::string_view holder = packageNameOf(internalName);
  std::string_view module = jdkModuleOfClass(internalName);
  if (module.empty())
    module = jdkModuleOfClass(holder);
  bool isFound = false;
  Suggestion suggestion(name);
  forEachClass([&](Class &klass) {
    suggestion.consider(klass.externalName());
    if (klass.name != holder)
      return;
    for (Method &method : klass.methods) {
      suggestion.consider(nameOf(method));
      if (nameOf(method) == name) {
        explainMethod(method, use);
        isFound = true;
      }
    }
  });
  if (isFound)
    return;
  bool isStored =
      findJdkClass(internalName) || (findJdkClass(holder) && !peekClass(applicationLoader(), holder));
  if (isStored)
    llvm::outs() << name << " is only stored, for the interpreter\n";
  if (isStored || (!module.empty() && !modules.contains(module)))
    return explainModule(module, use, modules);
  fail("--why: there is no module, class or method ", name, suggestion.text());
}

} // namespace jaot
