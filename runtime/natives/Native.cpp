#include "runtime/natives/Native.h"

#include "runtime/boot/Purity.h"
#include "runtime/loader/Module.h"
#include "runtime/natives/NativeLookup.h"

// The linker's names for the two ends of the section.
extern "C" const jaot::NativeClass *const jaotNativesBegin[] asm("__start_jaot_natives");
extern "C" const jaot::NativeClass *const jaotNativesEnd[] asm("__stop_jaot_natives");

namespace jaot {
namespace {

void doNothing() {}

void *findEntry(const Method &method) {
  if (const NativeMethod *entry =
          findNativeEntry(method.holder->name, method.name, method.descriptor, method.shape))
    return entry->entry();
  return isEmptyByDefault(method.name) ? reinterpret_cast<void *>(&doNothing) : nullptr;
}

std::string whyUnimplemented(const Method &method) {
  const Module &module = *method.holder->module;
  if (module.isNamed() && module.name == "java.desktop")
    return "a jaot executable has no native code for windows, fonts, drawing, colour profiles, JPEG or sound";
  return "jaot does not implement this native method of the JDK";
}

} // namespace

std::span<const NativeClass *const> nativeClasses() { return {jaotNativesBegin, jaotNativesEnd}; }

// There are about a hundred tables, and few names have the same length, so a scan beats building an index.
const NativeMethod *findNativeEntry(std::string_view className, std::string_view name,
                                    std::string_view descriptor, std::string_view shape) {
  for (const NativeClass *table : nativeClasses()) {
    if (table->name != className)
      continue;
    for (const NativeMethod &entry : table->methods)
      if (entry.name.starts_with(name) && entry.shape == shape &&
          (entry.name.size() == name.size() || entry.name.substr(name.size()) == descriptor))
        return &entry;
  }
  return nullptr;
}

void *bindJdkNative(Method &method) {
  // Bytecode is linked around these declarations, so only reflection and JNI get here.
  if (method.isSignaturePolymorphic)
    raise("java/lang/UnsupportedOperationException",
          method.holder->name == "java/lang/invoke/VarHandle" ? "VarHandle access mode methods"
                                                              : concat("MethodHandle.", method.name),
          " cannot be invoked reflectively");
  void *code = findEntry(method);
  if (code != reinterpret_cast<void *>(&doNothing))
    checkNativeIsPure(method);
  if (!code)
    raise("java/lang/UnsatisfiedLinkError", '\'', method.externalName(), "': ", whyUnimplemented(method));
  method.nativeCode.store(code, std::memory_order_release);
  return code;
}

} // namespace jaot
