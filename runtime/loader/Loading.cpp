// Loading by name (JVMS 5.3.1 to 5.3.3).
#include "runtime/loader/Loading.h"

#include "runtime/boot/Options.h"
#include "runtime/classfile/Descriptors.h"
#include "runtime/classfile/Names.h"
#include "runtime/heap/StackRoot.h"
#include "runtime/heap/Strings.h"
#include "runtime/interpreter/Calls.h"
#include "runtime/loader/BuiltInLoaders.h"
#include "runtime/loader/Loader.h"
#include "runtime/loader/LoadingLock.h"
#include "runtime/loader/Messages.h"
#include "runtime/loader/Mirrors.h"
#include "runtime/profile/RecordedClasses.h"
#include "runtime/threads/Exceptions.h"

namespace jaot {
namespace {

constinit KnownMethod loadClassInJava("java/lang/ClassLoader", "loadClass",
                                      "(Ljava/lang/String;)Ljava/lang/Class;");
constinit KnownClass classNotFound("java/lang/ClassNotFoundException");

std::string_view elementDescriptorOf(std::string_view arrayName) {
  return arrayName.substr(arrayName.find_first_not_of('['));
}

/// Null unless the loader answers with a class of that name.
Class *askLoader(Loader &loader, std::string_view name) {
  Mirror *mirror = nullptr;
  withLoadingLock(loader, [&] {
    if (Class *loaded = findInitiatedClass(loader, name))
      mirror = loaded->mirror();
    else
      mirror = callVirtual<Mirror *>(loadClassInJava, *classLoaderOf(loader), newString(withDots(name)));
  });
  if (!mirror)
    return nullptr;
  Class &klass = classOf(*mirror);
  if (klass.name != name || klass.isHidden || klass.isPrimitive())
    return nullptr;
  return loader.isBuiltIn() ? &klass : &recordInitiatedClass(loader, klass);
}

/// Passes on whatever the loader throws.
Class *tryLoad(Loader &loader, std::string_view name) {
  StackRoot root(classLoaderOf(loader));
  if (name.starts_with('[')) {
    std::string_view element = elementDescriptorOf(name);
    Class *klass =
        element[0] == 'L' ? tryLoad(loader, classNameOf(element)) : &primitiveClass(Type{element[0]});
    for (size_t dimension = element.size(); klass && dimension < name.size(); ++dimension)
      klass = &arrayClassOf(*klass);
    return klass;
  }
  if (Class *klass = loader.isBuiltIn() ? loadStoredClass(loader, name) : findInitiatedClass(loader, name))
    return klass;
  // At build time the store is all that a built-in loader has, and asking it would open its jars. A
  // stand-in has been told all its answers.
  if (loader.kind == LoaderKind::Bootstrap || isStandIn(loader) ||
      (loader.isBuiltIn() && vmOptions().isBuildTime))
    return nullptr;
  return askLoader(loader, name);
}

} // namespace

Class &loadClass(Loader &initiating, std::string_view name) {
  if (Class *loaded = peekClass(initiating, name))
    return *loaded;
  Class *klass = nullptr;
  Object *thrown = catchJava([&] { klass = tryLoad(initiating, name); });
  if (klass)
    return *klass;
  if (thrown && !thrown->klass->isSubtypeOf(classNotFound.get()))
    raise(*thrown);
  raise(*newThrowable("java/lang/NoClassDefFoundError", concat(name, explainAbsence(name)), thrown));
}

Class &findClass(Loader &initiating, std::string_view name) {
  Class *klass = isClassOrArrayName(name) ? tryLoad(initiating, name) : nullptr;
  if (!klass)
    raise("java/lang/ClassNotFoundException", name, explainAbsence(name));
  return *klass;
}

Class &loadClassOfDescriptor(Loader &initiating, std::string_view descriptor) {
  Type type = typeOfDescriptor(descriptor[0]);
  return type == Type::Reference ? loadClass(initiating, classNameOf(descriptor)) : primitiveClass(type);
}

Class *peekClass(Loader &initiating, std::string_view name) {
  if (!name.starts_with('['))
    return initiating.isBuiltIn() ? peekStoredClass(initiating, name) : findInitiatedClass(initiating, name);
  std::string_view component = name.substr(1);
  Type type = typeOfDescriptor(component[0]);
  Class *klass =
      type == Type::Reference ? peekClass(initiating, classNameOf(component)) : &primitiveClass(type);
  return klass ? klass->arrayClass.get() : nullptr;
}

} // namespace jaot
