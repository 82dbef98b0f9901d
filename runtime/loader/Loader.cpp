// The lists of loaders and classes, from their making to their unloading.
#include "runtime/loader/Loader.h"

#include "runtime/boot/Options.h"
#include "runtime/loader/ClassMemory.h"
#include "runtime/loader/Constraints.h"
#include "runtime/loader/Known.h"
#include "runtime/loader/LoadedFile.h"
#include "runtime/loader/Loading.h"
#include "runtime/loader/Mirrors.h"
#include "runtime/loader/Tracing.h"

namespace jaot {

constinit std::mutex loaderMutex;

namespace {

struct ClassList {
  Compact<Class> first;
  Compact<Class> last;

  void append(Class &klass) {
    (last ? last->next : first) = &klass;
    last = &klass;
  }
};

struct State {
  Compact<Loader> builtIn[static_cast<size_t>(LoaderKind::Custom)];
  ClassList lasting;
};

/// Enough for java.base, so that the snapshot is not littered with outgrown tables.
constexpr uint32_t expectedBootClasses = 12'000;

// Nothing made at build time unloads, so these need no place in the snapshot.
constinit ClassList unloadableClasses;
constinit Compact<Loader> unloadableLoaders;

constinit KnownField<uint32_t> vmLoader("java/lang/ClassLoader", "vmLoader");
constinit KnownField<Object *> parallelLockMap("java/lang/ClassLoader", "parallelLockMap");
constinit KnownField<Object *> unnamedModule("java/lang/ClassLoader", "unnamedModule");

State &state() { return persistentState<State>(Subsystem::Loader); }

LoaderKind kindOf(const Object &classLoader) {
  const Class &klass = *classLoader.klass;
  if (klass.isJdk() && klass.name == "jdk/internal/loader/ClassLoaders$PlatformClassLoader")
    return LoaderKind::Platform;
  if (klass.isJdk() && klass.name == "jdk/internal/loader/ClassLoaders$AppClassLoader")
    return LoaderKind::Application;
  return LoaderKind::Custom;
}

Loader &newLoader(LoaderKind kind) {
  bool canUnload = kind == LoaderKind::Custom && !vmOptions().isBuildTime;
  MetadataArena arena = canUnload ? MetadataArena::reclaimable() : MetadataArena();
  auto &loader = *new (arena.allocateHot(sizeof(Loader))) Loader{.kind = kind, .canUnload = canUnload};
  loader.arena = arena;
  loader.unnamedModule = &newUnnamedModule(loader);
  return loader;
}

void destroyLoader(Loader &loader) {
  releaseModules(loader);
  loader.classes.release();
  loader.handle.release();
  loader.arena.release();
}

Loader *knownLoaderOf(Object &classLoader) {
  std::atomic_ref address(classLoader.at<uint32_t>(vmLoader.field().offset));
  return reinterpret_cast<Loader *>(uintptr_t{address.load(std::memory_order_acquire)});
}

Loader &registerLoader(Object &classLoader) {
  Loader &loader = newLoader(kindOf(classLoader));
  loader.handle =
      Handle::make(&classLoader, loader.canUnload ? HandleKind::WeakInFullCollection : HandleKind::Strong);
  loader.isParallelCapable = parallelLockMap.get(classLoader) != nullptr;
  if (Object *module = unnamedModule.get(classLoader))
    bindModule(*loader.unnamedModule, *module);

  std::unique_lock lock(loaderMutex);
  if (Loader *rival = knownLoaderOf(classLoader)) {
    lock.unlock();
    destroyLoader(loader);
    return *rival;
  }
  if (loader.isBuiltIn())
    state().builtIn[static_cast<size_t>(loader.kind)] = &loader;
  else if (loader.canUnload)
    loader.next = std::exchange(unloadableLoaders, &loader);
  std::atomic_ref(classLoader.at<uint32_t>(vmLoader.field().offset))
      .store(static_cast<uint32_t>(reinterpret_cast<uintptr_t>(&loader)), std::memory_order_release);
  return loader;
}

} // namespace

void createBootLoader() {
  Loader &loader = newLoader(LoaderKind::Bootstrap);
  loader.isParallelCapable = true;
  loader.classes.reserve(expectedBootClasses);
  state().builtIn[static_cast<size_t>(LoaderKind::Bootstrap)] = &loader;
}

Loader *builtInLoader(LoaderKind kind) { return state().builtIn[static_cast<size_t>(kind)]; }
Loader &bootLoader() { return *builtInLoader(LoaderKind::Bootstrap); }

Loader &loaderOf(Object *classLoader) {
  if (!classLoader)
    return bootLoader();
  Loader *known = knownLoaderOf(*classLoader);
  return known ? *known : registerLoader(*classLoader);
}

Object *classLoaderOf(const Loader &loader) { return loader.handle ? loader.handle.get() : nullptr; }

Class *findInitiatedClass(const Loader &loader, std::string_view name) {
  std::lock_guard lock(loaderMutex);
  return loader.classes.find(name);
}

Class &recordInitiatedClass(Loader &loader, Class &klass) {
  if (Class *earlier = findInitiatedClass(loader, klass.name))
    return *earlier;
  if (klass.canUnload)
    keepAlive(*klass.mirror(), loader);

  std::unique_lock lock(loaderMutex);
  if (Class *rival = loader.classes.find(klass.name))
    return *rival;
  if (const Class *required = applyConstraints(loader, klass); required != &klass) {
    lock.unlock();
    raiseConstraintViolation(loader, klass, *required);
  }
  loader.classes.insert(klass);
  return klass;
}

void registerClass(Class &klass) {
  if (klass.canUnload)
    chargeClassMemory(klass);
  std::lock_guard lock(loaderMutex);
  (klass.canUnload ? unloadableClasses : state().lasting).append(klass);
}

void forEachClass(FunctionRef<void(Class &)> visit) {
  for (const ClassList *list : {&state().lasting, &unloadableClasses})
    for (Class *klass = list->first; klass; klass = klass->next)
      visit(*klass);
}

void destroyClass(Class &klass) {
  releaseProcessState(klass);
  if (klass.mirrorHandle)
    klass.mirrorHandle.release();
  klass.arena.release();
}

// A class dies with its loader unless it is a weak hidden class, and then no table has it.
void unloadDeadClasses() {
  std::vector<Class *> dead;
  for (Class *klass = std::exchange(unloadableClasses, {}).first; klass;) {
    Class *next = std::exchange(klass->next, nullptr);
    if (klass->mirror())
      unloadableClasses.append(*klass);
    else
      dead.push_back(klass);
    klass = next;
  }
  resetClassMemory(unloadableClasses.first);
  {
    std::lock_guard lock(loaderMutex); // The compiler's thread may resolve a call while it is safe.
    dropDeadConstraints();
  }
  for (const Class *klass : dead)
    traceUnloading(*klass);
  for (Class *klass : dead)
    destroyClass(*klass);

  for (Compact<Loader> *link = &unloadableLoaders; Loader *loader = *link;) {
    if (classLoaderOf(*loader)) {
      link = &loader->next;
    } else {
      *link = loader->next;
      destroyLoader(*loader);
    }
  }
}

} // namespace jaot
