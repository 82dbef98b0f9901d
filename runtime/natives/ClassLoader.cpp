// Natives of java.lang.ClassLoader and jdk.internal.loader.BootLoader.
#include "runtime/classfile/Names.h"
#include "runtime/heap/StackRoot.h"
#include "runtime/heap/Strings.h"
#include "runtime/loader/Access.h"
#include "runtime/loader/BuiltInLoaders.h"
#include "runtime/loader/Loader.h"
#include "runtime/loader/Messages.h"
#include "runtime/loader/Mirrors.h"
#include "runtime/natives/Native.h"

#include <set>

namespace jaot {
namespace {

/// As in java.lang.invoke.MethodHandleNatives.Constants.
enum DefineFlag : uint8_t { Nestmate = 0x1, Hidden = 0x2, Strong = 0x4, UsesVmAnnotations = 0x8 };

constinit KnownField<jlong> bufferAddress("java/nio/Buffer", "address");
constinit KnownClass stringClass("java/lang/String");

std::string textOf(String *string) { return string ? toModifiedUtf8(*string) : std::string(); }

std::span<const uint8_t> rangeOf(ByteArray *bytes, jint offset, jint length) {
  ByteArray &array = nonNull(bytes);
  if (length < 0)
    raise("java/lang/ArrayIndexOutOfBoundsException");
  if (offset < 0 || offset > array.length - length)
    raise("java/lang/ArrayIndexOutOfBoundsException", "Array region ", offset, "..", jlong{offset} + length,
          " out of bounds for length ", array.length);
  return {reinterpret_cast<const uint8_t *>(array.data()) + offset, static_cast<size_t>(length)};
}

Mirror *define(Object *classLoader, String *name, std::span<const uint8_t> bytes, Object *domain,
               String *source) {
  return defineClass(loaderOf(classLoader), {.bytes = bytes,
                                             .expectedName = withSlashes(textOf(name)),
                                             .source = textOf(source),
                                             .protectionDomain = domain})
      .mirror();
}

Mirror *defineFromArray(Object *classLoader, String *name, ByteArray *bytes, jint offset, jint length,
                        Object *domain, String *source) {
  return define(classLoader, name, rangeOf(bytes, offset, length), domain, source);
}

Mirror *defineFromBuffer(Object *classLoader, String *name, Object *buffer, jint offset, jint length,
                         Object *domain, String *source) {
  auto *start = reinterpret_cast<const uint8_t *>(bufferAddress.get(nonNull(buffer))) + offset;
  return define(classLoader, name, {start, static_cast<size_t>(length)}, domain, source);
}

Mirror *defineForLookup(Object *, Mirror *lookupMirror, String *name, ByteArray *bytes, jint offset,
                        jint length, Object *domain, jboolean initialize, jint flags, Object *classData) {
  Class &lookup = classOf(nonNull(lookupMirror));
  std::span<const uint8_t> file = rangeOf(bytes, offset, length);
  std::string expectedName = withSlashes(textOf(name));
  Class *claimed = flags & Hidden || lookup.name == expectedName
                       ? nullptr
                       : claimStoredClass(*lookup.loader, expectedName, file);
  Class &klass =
      claimed ? *claimed
              : defineClass(*lookup.loader, {.bytes = file,
                                             .expectedName = expectedName,
                                             .source = lookup.externalName(),
                                             .protectionDomain = domain,
                                             .isHidden = (flags & Hidden) != 0,
                                             .isStrong = (flags & Strong) != 0,
                                             .usesVmAnnotations = (flags & UsesVmAnnotations) != 0,
                                             .nestHost = flags & Nestmate ? &nestHostOf(lookup) : nullptr,
                                             .classData = classData});
  StackRoot root(klass.mirror()); // A weak hidden class has no other root yet.
  if (initialize)
    initializeClass(klass);
  else
    linkClass(klass);
  return klass.mirror();
}

/// A built-in loader has all of the store as good as loaded, which spares Java the search.
Mirror *findLoaded(Object *classLoader, String *binaryName) {
  std::string name = withSlashes(textOf(binaryName));
  if (!isClassName(name))
    return nullptr;
  Loader &loader = loaderOf(classLoader);
  Class *klass = loader.isBuiltIn() ? loadStoredClass(loader, name) : findInitiatedClass(loader, name);
  return klass ? klass->mirror() : nullptr;
}

std::set<std::string_view> loadedBootPackages() {
  std::set<std::string_view> names;
  const Loader &loader = bootLoader();
  std::lock_guard lock(loaderMutex);
  loader.classes.forEach([&](const Class &klass) { names.insert(packageNameOf(klass.name)); });
  return names;
}

const Module *locatedModuleOf(std::string_view bootPackage) {
  const Package *package = findPackage(bootLoader(), bootPackage);
  return package && package->module->location.text ? package->module.get() : nullptr;
}

ObjectArray *systemPackageNames() {
  std::set<std::string_view> names = loadedBootPackages();
  // Java makes a Package from its location, and the modules of proxies have none.
  std::erase_if(names, [](std::string_view name) { return !locatedModuleOf(name); });
  ObjectArray *array = allocateObjectArray(stringClass.get(), static_cast<jint>(names.size()));
  for (jint index = 0; std::string_view name : names)
    array->set(index++, newString(name));
  return array;
}

String *systemPackageLocation(String *name) {
  const Module *module = locatedModuleOf(textOf(name));
  return module ? newString(module->location.view()) : nullptr;
}

} // namespace

JAOT_NATIVES("java/lang/ClassLoader", native<defineForLookup>("defineClass0"),
             native<defineFromArray>("defineClass1"), native<defineFromBuffer>("defineClass2"),
             native<findLoaded>("findLoadedClass0"),
             native<[](String *name) { return findLoaded(nullptr, name); }>("findBootstrapClass"));

JAOT_NATIVES("jdk/internal/loader/BuiltinClassLoader",
             native<[](String *name) { return newString(explainAbsence(withSlashes(textOf(name)))); }>(
                 "explainAbsence"));

JAOT_NATIVES("jdk/internal/loader/BootLoader", native<systemPackageNames>("getSystemPackageNames"),
             native<systemPackageLocation>("getSystemPackageLocation"),
             native<[](Object *module) { bindModule(*bootLoader().unnamedModule, nonNull(module)); }>(
                 "setBootLoaderUnnamedModule0"));

} // namespace jaot
