#include "runtime/loader/Module.h"

#include "runtime/loader/Known.h"
#include "runtime/loader/Loader.h"
#include "runtime/loader/Loading.h"
#include "runtime/loader/Messages.h"
#include "runtime/loader/Mirrors.h"
#include "runtime/store/Store.h"
#include "runtime/threads/Exceptions.h"

#include <algorithm>
#include <bit>

namespace jaot {
namespace {

struct State {
  Compact<Module> javaBase;
  std::atomic<uint32_t> lastSerial;
};

constexpr std::string_view javaBaseName = "java.base";

constinit KnownField<Compact<Module>> vmModule("java/lang/Module", "vmModule");
constinit KnownField<Object *> nameField("java/lang/Module", "name");
constinit KnownField<Object *> loaderField("java/lang/Module", "loader");

State &state() { return persistentState<State>(Subsystem::Modules); }

Symbol optionalSymbol(Loader &loader, std::string_view text) {
  return text.empty() ? Symbol() : loader.arena.makeSymbol(text);
}

Module &newModule(Loader &loader, std::string_view name) {
  auto &module = *new (loader.arena.allocateHot(sizeof(Module))) Module();
  module.loader = &loader;
  module.name = optionalSymbol(loader, name);
  module.serial = ++state().lastSerial;
  module.next = std::exchange(loader.modules, &module);
  return module;
}

void addPackage(Module &module, std::string_view name) {
  Loader &loader = *module.loader;
  Package &package = loader.arena.allocateArray<Package>(1)[0];
  package = {loader.arena.makeSymbol(name), &module, ++state().lastSerial};
  loader.packages.insert(package);
}

/// Why the definition clashes with what the loader has; empty if it does not.
std::string findClash(const ModuleDefinition &definition) {
  const Loader &loader = *definition.loader;
  for (const Module *module = loader.modules; module; module = module->next)
    if (module->isNamed() && module->handle && module->name == definition.name)
      return concat("Module ", definition.name, " is already defined");
  std::vector<std::string_view> unnamedPackages;
  loader.classes.forEach([&](const Class &klass) {
    if (loader.kind == LoaderKind::Custom && klass.module == loader.unnamedModule)
      unnamedPackages.push_back(packageNameOf(klass.name));
  });
  for (std::string_view name : definition.packages) {
    if (const Package *package = loader.packages.find(name))
      return concat("Package ", withDots(name), " for module ", definition.name,
                    " is already in another module, ", package->module->name,
                    ", defined to the class loader");
    if (std::ranges::contains(unnamedPackages, name))
      return concat("Package ", withDots(name), " for module ", definition.name,
                    " is already in the unnamed module defined to the class loader");
  }
  return {};
}

template <class M>
M *youngerOf(M *first, M *second) {
  return first->serial > second->serial ? first : second;
}

bool holds(const Module &keeper, Grant grant) {
  return std::ranges::any_of(keeper.grants, [&](Grant held) {
    return held.subject == grant.subject && held.grantee == grant.grantee;
  });
}

bool isGranted(const Module &owner, uint32_t subject, const Module &grantee) {
  std::lock_guard lock(loaderMutex);
  return holds(*youngerOf(&owner, &grantee), {subject, grantee.serial});
}

void releaseGrants(CompactSpan<Grant> grants) {
  if (!grants.empty())
    freeReclaimable(grants.begin(), std::bit_ceil(grants.size()) * sizeof(Grant));
}

/// The list has room up to the next power of two.
void addGrant(Module &owner, uint32_t subject, Module &grantee) {
  std::lock_guard lock(loaderMutex);
  Module &keeper = *youngerOf(&owner, &grantee);
  Grant grant{subject, grantee.serial};
  if (holds(keeper, grant))
    return;
  CompactSpan<Grant> old = keeper.grants;
  if (old.empty() || std::has_single_bit(old.size())) {
    keeper.grants.data =
        static_cast<Grant *>(allocateReclaimable(std::bit_ceil(old.size() + 1) * sizeof(Grant)));
    std::ranges::copy(old, keeper.grants.begin());
    releaseGrants(old);
  }
  keeper.grants[keeper.grants.count++] = grant;
}

} // namespace

std::string_view packageNameOf(std::string_view className) {
  size_t slash = className.rfind('/');
  return className.substr(0, slash == std::string_view::npos ? 0 : slash);
}

void createJavaBaseModule() {
  Module &module = newModule(bootLoader(), javaBaseName);
  module.isJdk = true;
  state().javaBase = &module;
}

Module &javaBaseModule() { return *state().javaBase; }

Module &newUnnamedModule(Loader &loader) { return newModule(loader, {}); }

void bindModule(Module &module, Object &object) {
  module.handle =
      Handle::make(&object, module.loader->canUnload ? HandleKind::WeakInFullCollection : HandleKind::Strong);
  if (module.isNamed())
    vmModule.set(object, &module);
}

Module *moduleOf(Object &module) {
  return nameField.get(module) ? vmModule.get(module) : loaderOf(loaderField.get(module)).unnamedModule;
}

Package *findPackage(const Loader &loader, std::string_view name) {
  std::lock_guard lock(loaderMutex);
  return loader.packages.find(name);
}

Module &moduleOfClassName(Loader &loader, std::string_view className) {
  std::string_view name = packageNameOf(className);
  if (const Package *package = findPackage(loader, name))
    return *package->module;
  if (Module &javaBase = javaBaseModule(); !javaBase.handle && jdkModuleOfPackage(name) == javaBaseName)
    return javaBase;
  return *loader.unnamedModule;
}

bool canRead(const Module &reader, const Module &read) {
  return &reader == &read || !reader.isNamed() || &read == &javaBaseModule() ||
         (reader.readsAllUnnamed && !read.isNamed()) || isGranted(read, read.serial, reader);
}

bool isExported(const Module &from, std::string_view name, const Module &to) {
  if (&from == &to || !from.isNamed() || from.isOpen)
    return true;
  const Package *package = findPackage(*from.loader, name);
  return package && (package->isExportedToAll || (package->isExportedToAllUnnamed && !to.isNamed()) ||
                     isGranted(from, package->serial, to));
}

void defineModule(const ModuleDefinition &definition) {
  Loader &loader = *definition.loader;
  bool isJavaBase = loader.kind == LoaderKind::Bootstrap && definition.name == javaBaseName;
  std::unique_lock lock(loaderMutex);
  if (std::string clash = findClash(definition); !clash.empty()) {
    lock.unlock();
    raise("java/lang/IllegalStateException", clash);
  }
  Module &module = isJavaBase ? javaBaseModule() : newModule(loader, definition.name);
  module.version = optionalSymbol(loader, definition.version);
  module.location = optionalSymbol(loader, definition.location);
  module.isOpen = definition.isOpen;
  module.isJdk = isJavaBase || (loader.isBuiltIn() && definition.location.starts_with("jrt:"));
  for (std::string_view name : definition.packages)
    addPackage(module, name);
  lock.unlock();

  bindModule(module, *definition.module);
  if (isJavaBase)
    forEachClass([](Class &klass) { updateModuleOfMirror(klass); });
  // Java's own references lead from a module to its loader, but not always back.
  keepAlive(*definition.module, loader);
}

void addReads(Module &reader, Module &read) {
  if (!canRead(reader, read))
    addGrant(read, read.serial, reader);
}

void addExport(Package &package, Module &to) { addGrant(*package.module, package.serial, to); }

void releaseModules(Loader &loader) {
  for (Module *module = loader.modules; module; module = module->next) {
    releaseGrants(module->grants);
    if (module->handle)
      module->handle.release();
  }
  loader.packages.release();
}

} // namespace jaot
