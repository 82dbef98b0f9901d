#include "runtime/loader/Messages.h"

#include "runtime/classfile/Descriptors.h"
#include "runtime/heap/Heap.h"
#include "runtime/heap/Strings.h"
#include "runtime/loader/Known.h"
#include "runtime/loader/Loader.h"
#include "runtime/loader/Loading.h"
#include "runtime/support/Concat.h"
#include "runtime/support/Hex.h"

#include <algorithm>

namespace jaot {
namespace {

constinit KnownField<String *> loaderNameAndId("java/lang/ClassLoader", "nameAndId");
constinit KnownField<Object *> loaderParent("java/lang/ClassLoader", "parent");

std::string replaced(std::string_view text, char from, char to) {
  std::string result(text);
  std::ranges::replace(result, from, to);
  return result;
}

/// "module java.base of loader 'bootstrap'".
std::string describePlace(const Class &klass, bool withParentLoader) {
  const Module &module = *klass.module;
  std::string place = module.isNamed() ? concat("module ", module.name) : "unnamed module";
  if (module.version.text && !module.isJdk)
    place += concat('@', module.version);
  place += concat(" of loader ", describeLoader(*klass.loader));
  if (withParentLoader && !klass.loader->isBuiltIn())
    place +=
        concat(", parent loader ", describeLoader(loaderOf(loaderParent.get(*classLoaderOf(*klass.loader)))));
  return place;
}

} // namespace

std::string withDots(std::string_view internalName) { return replaced(internalName, '/', '.'); }
std::string withSlashes(std::string_view binaryName) { return replaced(binaryName, '.', '/'); }

std::string describeLoader(const Loader &loader) {
  Object *object = classLoaderOf(loader);
  if (!object)
    return "'bootstrap'";
  String *name = loaderNameAndId.get(*object);
  return name ? toModifiedUtf8(*name) : object->klass->externalName();
}

std::string describeModule(const Module &module) {
  if (module.isNamed())
    return concat("module ", module.name);
  return concat("unnamed module @0x", toHex(module.object() ? identityHash(*module.object()) : 0));
}

std::string describeOrigin(const Class &klass, bool withParentLoader) {
  return concat(klass.externalName(), " is in ", describePlace(klass, withParentLoader));
}

std::string describeOrigins(const Class &first, const Class &second, bool withParentLoader) {
  if (first.module != second.module)
    return concat(describeOrigin(first, withParentLoader), "; ", describeOrigin(second, withParentLoader));
  return concat(first.externalName(), " and ", second.externalName(), " are in ",
                describePlace(second, withParentLoader));
}

std::string_view describeKind(const Class &klass) {
  return klass.isInterface() ? "interface" : klass.isAbstract() ? "abstract class" : "class";
}

std::string describeMethod(const Class *holder, std::string_view name, std::string_view descriptor) {
  std::string parameters;
  std::string_view result = forEachParameter(descriptor, [&](std::string_view parameter) {
    parameters += concat(parameters.empty() ? "" : ", ", sourceNameOf(parameter));
  });
  return concat(sourceNameOf(result), ' ', holder ? holder->externalName() + '.' : "", name, '(', parameters,
                ')');
}

} // namespace jaot
