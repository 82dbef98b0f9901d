// Deriving a class from a class file (JVMS 5.3.5).
#include "runtime/boot/Options.h"
#include "runtime/classfile/Constants.h"
#include "runtime/classfile/Names.h"
#include "runtime/heap/StackRoot.h"
#include "runtime/loader/Access.h"
#include "runtime/loader/ClassBuilder.h"
#include "runtime/loader/ClassMemory.h"
#include "runtime/loader/CoreClasses.h"
#include "runtime/loader/LoadingLock.h"
#include "runtime/loader/Messages.h"
#include "runtime/loader/Mirrors.h"
#include "runtime/loader/Tracing.h"
#include "runtime/loader/Verification.h"
#include "runtime/profile/RecordedClasses.h"
#include "runtime/support/Hex.h"

#include <unordered_map>

namespace jaot {
namespace {

constexpr std::string_view incompatibleChange = "java/lang/IncompatibleClassChangeError";
constexpr std::string_view noClassDefFound = "java/lang/NoClassDefFoundError";

/// Marks a class whose supertypes this Java thread is loading. To come to it again is to have found a cycle.
class DerivationInProgress {
public:
  DerivationInProgress(const Loader &loader, std::string_view name)
      : loader(loader), name(name), thread(Thread::current().currentThread) {
    std::lock_guard lock(loaderMutex);
    for (const DerivationInProgress *other = newest; other; other = other->older)
      isCircular |= other->thread == thread && &other->loader == &loader && other->name == name;
    older = std::exchange(newest, this);
  }

  ~DerivationInProgress() {
    std::lock_guard lock(loaderMutex);
    DerivationInProgress **link = &newest;
    while (*link != this)
      link = &(*link)->older;
    *link = older;
  }

  DerivationInProgress(const DerivationInProgress &) = delete;
  DerivationInProgress &operator=(const DerivationInProgress &) = delete;

  bool isCircular = false;

private:
  static constinit inline DerivationInProgress *newest = nullptr;

  const Loader &loader;
  std::string_view name;
  const Object *thread;
  DerivationInProgress *older;
};

std::unique_ptr<LoadedFile> parse(Loader &loader, const ClassDefinition &definition) {
  bool isTrusted = definition.isTrusted ||
                   (definition.inStore && moduleOfClassName(loader, definition.expectedName).isJdk);
  std::unique_ptr<ClassFile> file;
  raisingFormatFailures([&] {
    file = parseClassFile({definition.bytes.begin(), definition.bytes.end()}, isTrusted,
                          definition.expectedName);
  });
  // The store's classes are loaded at build time, before the options of a run are known.
  if (file->majorVersion == newestMajorVersion && file->minorVersion == previewMinorVersion &&
      !definition.inStore && !isTrusted && !vmOptions().enablePreview)
    raise("java/lang/UnsupportedClassVersionError", "Preview features are not enabled for ", file->name(),
          " (class file version ", file->majorVersion, '.', file->minorVersion,
          "). Try running with '--enable-preview'");
  return std::make_unique<LoadedFile>(std::move(*file));
}

/// A build counts each stem apart, so that a new lambda renames no other class's. No such number is
/// higher than the count of all, from which a run goes on.
uint32_t nextSerialFor(std::string_view stem) {
  auto &count = persistentState<std::atomic<uint32_t>>(Subsystem::HiddenClasses);
  if (!vmOptions().isBuildTime)
    return ++count;
  static uint32_t inherited = count;
  static auto &countsByStem = *new std::unordered_map<std::string, uint32_t>;
  ++count;
  return inherited + ++countsByStem[std::string(stem)];
}

std::string chooseName(const Loader &loader, const ClassFile &file, const ClassDefinition &definition) {
  std::string_view expected = definition.expectedName;
  if (definition.isHidden) {
    constexpr size_t suffixDigits = 16;
    constexpr size_t longestStem = UINT16_MAX - maxArrayDimensions - 2 * suffixDigits;
    std::string_view stem = (expected.empty() ? file.name() : expected).substr(0, longestStem);
    return concat(stem, "+0x", toHex(nextSerialFor(stem), suffixDigits));
  }
  if (!expected.empty() && expected != file.name())
    raise(noClassDefFound, expected, " (wrong name: ", file.name(), ')');
  if (loader.kind > LoaderKind::Platform && file.name().starts_with("java/"))
    raise("java/lang/SecurityException", "Class loader (instance of): ", describeLoader(loader),
          " tried to load prohibited package name: ", withDots(packageNameOf(file.name())));
  return std::string(file.name());
}

Supertypes loadSupertypes(Loader &loader, const ClassFile &file, std::string_view name) {
  checkStackLimit();
  DerivationInProgress derivation(loader, name);
  if (derivation.isCircular)
    raise("java/lang/ClassCircularityError", name);
  Supertypes supertypes;
  for (uint16_t index : file.interfaces) {
    Class &interface = loadClass(loader, file.pool.text(index));
    if (!interface.isInterface())
      raise(incompatibleChange, "class ", withDots(name), " can not implement ", interface.externalName(),
            ", because it is not an interface (", describeOrigin(interface), ')');
    supertypes.interfaces.push_back(&interface);
  }
  if (file.superClass) {
    Class &super = loadClass(loader, file.pool.text(file.superClass));
    if (super.isInterface())
      raise(incompatibleChange, "class ", withDots(name), " has interface ", super.externalName(),
            " as super class");
    if (super.isFinal())
      raise(incompatibleChange, "class ", withDots(name), " cannot inherit from final class ",
            super.externalName());
    supertypes.super = &super;
  }
  return supertypes;
}

void checkSupertype(const Class &klass, const Class &supertype) {
  if (supertype.isSealed)
    checkPermittedSubclass(klass, supertype);
  if (canAccessClass(klass, supertype))
    return;
  std::string_view role = supertype.isInterface() ? "superinterface" : "superclass";
  if (std::string boundary = explainModuleBoundary(klass, supertype); !boundary.empty())
    raise("java/lang/IllegalAccessError", role,
          supertype.isInterface() ? " check failed: " : " access check failed: ", boundary);
  raise("java/lang/IllegalAccessError", "class ", klass.externalName(), " cannot access its ",
        supertype.isAbstract() && !supertype.isInterface() ? "abstract " : "", role, ' ',
        supertype.externalName(), " (", describeOrigins(klass, supertype), ')');
}

void checkInheritance(const Class &klass, const VtablePlan &plan) {
  if (klass.isTrusted || (klass.inStore && klass.module->isJdk))
    return;
  if (klass.super)
    checkSupertype(klass, *klass.super);
  for (const Class *interface : klass.interfaces)
    checkSupertype(klass, *interface);
  for (const VtablePlan::Override &entry : plan.overrides)
    if (const Method &overridden = *entry.overridden; overridden.isFinal())
      raise(incompatibleChange, "class ", klass.externalName(), " overrides final method ",
            overridden.holder->externalName(), '.', overridden.name, overridden.descriptor);
}

/// Returns the class that has the name, which is another one if that came first.
Class &publish(Class &klass, const ClassDefinition &definition) {
  Loader &loader = *klass.loader;
  // Until the loader keeps it, this pointer is all that keeps the mirror alive.
  StackRoot root(canCreateMirrors() ? &createMirror(klass, definition.protectionDomain, definition.classData)
                                    : nullptr);
  if (!klass.isHidden)
    return recordInitiatedClass(loader, klass);
  if (klass.nestHost != &klass)
    keepAlive(*klass.nestHost, klass);
  if (klass.canUnload && definition.isStrong)
    keepAlive(*klass.mirror(), loader);
  return klass;
}

[[noreturn]] void raiseDuplicate(const Loader &loader, const Class &earlier) {
  raise("java/lang/LinkageError", "loader ", describeLoader(loader), " attempted duplicate ",
        describeKind(earlier), " definition for ", earlier.externalName(), ". (",
        describeOrigin(earlier, true), ')');
}

Class &derive(Loader &loader, const ClassDefinition &definition) {
  std::unique_ptr<LoadedFile> file = parse(loader, definition);
  std::string name = chooseName(loader, *file, definition);
  Supertypes supertypes = loadSupertypes(loader, *file, name);
  Class *winner = definition.isHidden ? nullptr : findInitiatedClass(loader, name);
  if (!winner) {
    VtablePlan plan = planVtable(*file, name, loader, supertypes.super);
    Class &klass = buildClass(loader, name, std::move(file), supertypes, plan, definition);
    Class *adopted = nullptr;
    Object *thrown = catchJava([&] {
      checkInheritance(klass, plan);
      adopted = definition.inStore ? nullptr : adoptRecordedClass(klass, definition.protectionDomain);
      winner = adopted ? &recordInitiatedClass(loader, *adopted) : &publish(klass, definition);
    });
    if (winner == &klass) {
      registerClass(klass);
      traceLoading(klass, definition.source);
      return klass;
    }
    destroyClass(klass);
    if (thrown)
      raise(*thrown);
    if (winner == adopted) {
      traceLoading(*adopted, definition.source);
      return *adopted;
    }
  }
  // Threads that load one class from the store race freely, and all take the first result.
  if (!definition.inStore)
    raiseDuplicate(loader, *winner);
  return *winner;
}

} // namespace

Class &defineClass(Loader &loader, const ClassDefinition &definition) {
  StackRoot root(classLoaderOf(loader));
  collectIfClassesPileUp();
  if (definition.isHidden)
    return derive(loader, definition);
  Class *klass = nullptr;
  withLoadingLock(loader, [&] { klass = &derive(loader, definition); });
  return *klass;
}

} // namespace jaot
