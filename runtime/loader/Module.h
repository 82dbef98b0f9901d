// Run-time modules (JVMS 5.3.6): who reads whom, and who exports what. Java checks its own copy of this for
// reflection; this one serves resolution.
#pragma once

#include "runtime/heap/Handle.h"
#include "runtime/loader/Metadata.h"

namespace jaot {

struct Loader;

/// Lets a module read another module, or use one of its packages. Serial numbers outlive what they stand for.
struct Grant {
  uint32_t subject;
  uint32_t grantee;
};

struct Module {
  Handle handle; // Empty until Java has made the java.lang.Module.
  Compact<Loader> loader;
  Symbol name;    // Without text in an unnamed module.
  Symbol version; // Without text if it has none.
  Symbol location;
  Handle protectionDomain; // Of a JDK module outside the bootstrap loader, once it has a class.
  uint32_t serial;
  bool isJdk;
  bool isOpen;
  bool readsAllUnnamed;
  /// Of the two modules in a grant the younger keeps it, so that a lasting module does not collect the dead.
  CompactSpan<Grant> grants;
  Compact<Module> next; // Of the same loader.

  bool isNamed() const { return name.text; }
  Object *object() const { return handle ? handle.get() : nullptr; }
};

/// A package of a named module.
struct Package {
  Symbol name; // In internal form.
  Compact<Module> module;
  uint32_t serial;
  bool isExportedToAll;
  bool isExportedToAllUnnamed;
};

/// "java/util/Map" gives "java/util".
std::string_view packageNameOf(std::string_view className);

Module &javaBaseModule();
/// Takes a java.lang.Module. Null if it is named and was never defined.
Module *moduleOf(Object &module);
/// Null unless one of this loader's named modules has the package.
Package *findPackage(const Loader &loader, std::string_view name);
/// The module of a class that this loader defines.
Module &moduleOfClassName(Loader &loader, std::string_view className);

bool canRead(const Module &reader, const Module &read);
bool isExported(const Module &from, std::string_view package, const Module &to);

struct ModuleDefinition {
  Object *module;
  Loader *loader;
  std::string_view name;
  std::string_view version;  // Empty if unknown.
  std::string_view location; // Empty if unknown.
  bool isOpen;
  std::span<const std::string_view> packages;
};
/// Throws IllegalStateException if the loader has the module or one of its packages already.
void defineModule(const ModuleDefinition &definition);
/// Classes belong to java.base long before Java defines it.
void createJavaBaseModule();
Module &newUnnamedModule(Loader &loader);
/// Ties a module to its java.lang.Module.
void bindModule(Module &module, Object &object);

void addReads(Module &reader, Module &read);
void addExport(Package &package, Module &to);

/// Frees what the arena does not hold of the modules and packages of a dead loader.
void releaseModules(Loader &loader);

} // namespace jaot
