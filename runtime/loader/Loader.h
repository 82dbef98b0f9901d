// The VM's side of a class loader.
#pragma once

#include "runtime/loader/Class.h"
#include "runtime/loader/Module.h"
#include "runtime/loader/NameTable.h"

#include <mutex>

namespace jaot {

/// The first three are built in, each the parent of the next.
enum class LoaderKind : uint8_t { Bootstrap, Platform, Application, Custom };

struct Loader {
  Handle handle; // Empty in the bootstrap loader.
  LoaderKind kind;
  bool canUnload;
  bool isParallelCapable;
  NameTable<Class> classes; // Those that it initiated (JVMS 5.3), but for arrays.
  NameTable<Package> packages;
  Compact<Module> unnamedModule;
  Compact<Module> modules;
  MetadataArena arena; // For its modules and packages.
  Compact<Loader> next;

  bool isBuiltIn() const { return kind != LoaderKind::Custom; }
};

/// Null until the loader's Java object has been seen; see loaderOf.
Loader *builtInLoader(LoaderKind kind);

/// Guards the tables of loaders, modules and constraints. Its holder reaches no safepoint, so the collector
/// can change them without it.
extern constinit std::mutex loaderMutex;

/// The class of which this loader is recorded as an initiating loader.
Class *findInitiatedClass(const Loader &loader, std::string_view name);
/// Records that, unless the name is taken, and returns the class that has the name. Throws LinkageError if
/// this would break a loader constraint.
Class &recordInitiatedClass(Loader &loader, Class &klass);
/// Makes the bootstrap loader, in a VM without a snapshot.
void createBootLoader();
/// Adds a class to those that forEachClass visits.
void registerClass(Class &klass);
/// Frees a class that nothing refers to.
void destroyClass(Class &klass);

} // namespace jaot
