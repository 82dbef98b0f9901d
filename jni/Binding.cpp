#include "jni/Binding.h"

#include "jni/Entry.h"
#include "jni/LinkedCode.h"
#include "runtime/classfile/Names.h"
#include "runtime/heap/Strings.h"
#include "runtime/interpreter/Calls.h"
#include "runtime/loader/Messages.h"
#include "runtime/support/Hex.h"

#include <optional>

namespace jaot::jni {
namespace {

bool isAlphanumeric(char16_t unit) {
  return (unit >= '0' && unit <= '9') || (unit >= 'A' && unit <= 'Z') || (unit >= 'a' && unit <= 'z');
}

/// Empty if a digit from 0 to 3 would follow a separator, where it could be taken for an escape.
std::optional<std::string> mangle(std::string_view name) {
  std::string mangled;
  bool followsSeparator = true;
  for (char16_t unit : toUtf16(*newString(name))) {
    if (followsSeparator && unit >= '0' && unit <= '3')
      return std::nullopt;
    followsSeparator = unit == '/';
    if (isAlphanumeric(unit)) {
      mangled += static_cast<char>(unit);
    } else if (unit == '/') {
      mangled += '_';
    } else if (size_t escape = std::u16string_view(u"_;[").find(unit); escape != std::u16string_view::npos) {
      mangled += concat('_', escape + 1);
    } else {
      mangled += concat("_0", toHex(unit, 4));
    }
  }
  return mangled;
}

void *findSymbol(const Method &method, const std::string &symbol) {
  static constinit KnownMethod findNative(
      "java/lang/ClassLoader", "findNative",
      "(Ljava/lang/ClassLoader;Ljava/lang/Class;Ljava/lang/String;Ljava/lang/String;)J");
  const Class &holder = *method.holder;
  auto address = callStatic<jlong>(findNative, classLoaderOf(*holder.loader), holder.mirror(),
                                   newString(symbol), newString(method.name));
  return address ? reinterpret_cast<void *>(address) : findLinkedSymbol(symbol);
}

void *findFunction(const Method &method) {
  std::optional<std::string> holder = mangle(method.holder->name);
  std::optional<std::string> name = mangle(method.name);
  if (!holder || !name)
    return nullptr;
  std::string shortName = concat("Java_", *holder, '_', *name);
  if (void *function = findSymbol(method, shortName))
    return function;
  std::string_view descriptor = method.descriptor;
  std::optional<std::string> parameters = mangle(descriptor.substr(1, descriptor.rfind(')') - 1));
  return parameters ? findSymbol(method, concat(shortName, "__", *parameters)) : nullptr;
}

Method &findRegistered(Class &klass, const JNINativeMethod &entry) {
  std::string_view signature = entry.signature;
  if (!isMethodDescriptor(signature) || !lookUpMethod(klass, entry.name, {}))
    raise("java/lang/NoSuchMethodError", "Method ", klass.externalName(), '.', entry.name, signature,
          " not found");
  Method *method = lookUpMethod(klass, entry.name, signature);
  if (!method || !method->isNative())
    raise("java/lang/NoSuchMethodError", "Method '", describeMethod(&klass, entry.name, signature),
          method ? "' is not declared as native" : "' name or signature does not match");
  if (method->holder->isJdk())
    raise("java/lang/UnsatisfiedLinkError", '\'', method->externalName(),
          "' is built in and cannot be replaced");
  return *method;
}

void registerNatives(Class &klass, const JNINativeMethod *entries, jint count) {
  for (jint index = 0; index < count; ++index)
    findRegistered(klass, entries[index]).nativeCode.store(entries[index].fnPtr, std::memory_order_release);
}

void unregisterNatives(Class &klass) {
  for (Method &method : klass.methods)
    if (method.isNative() && !klass.isJdk())
      method.nativeCode.store(nullptr, std::memory_order_release);
}

} // namespace

void *bindNativeMethod(Method &method) {
  void *function = findFunction(method);
  if (!function)
    raise("java/lang/UnsatisfiedLinkError", '\'', method.externalName(), '\'');
  method.nativeCode.store(function, std::memory_order_release);
  return function;
}

void defineBindingFunctions(FunctionTable &table) {
  JAOT_JNI(RegisterNatives, Full, registerNatives);
  JAOT_JNI(UnregisterNatives, Leaf, unregisterNatives);
}

} // namespace jaot::jni
