#include "compiler/analysis/Sealing.h"

#include "compiler/analysis/MethodTraits.h"
#include "runtime/classfile/ClassFile.h"
#include "runtime/classfile/StackEffects.h"
#include "runtime/invoke/Sites.h"
#include "runtime/loader/Module.h"
#include "runtime/loader/Resolution.h"

#include <llvm/ADT/STLExtras.h>

namespace jaot {
namespace {

constexpr std::string_view plainPackages[] = {
    "java/io",
    "java/lang",
    "java/lang/ref",
    "java/math",
    "java/nio",
    "java/nio/channels",
    "java/nio/charset",
    "java/nio/file",
    "java/nio/file/attribute",
    "java/text",
    "java/time",
    "java/time/format",
    "java/time/temporal",
    "java/util",
    "java/util/concurrent",
    "java/util/concurrent/atomic",
    "java/util/concurrent/locks",
    "java/util/function",
    "java/util/random",
    "java/util/regex",
    "java/util/stream",
    "java/util/zip",
};

/// In those packages, the classes whose names start so.
constexpr std::string_view openingClasses[] = {"java/lang/ClassLoader", "java/lang/Module",
                                               "java/io/ObjectInput", "java/util/ServiceLoader"};

bool isPlain(const Class &klass) {
  std::string_view name = klass.name;
  if (!klass.module->isJdk || klass.isArray())
    return true;
  return llvm::is_contained(plainPackages, packageNameOf(name)) &&
         llvm::none_of(openingClasses, [&](std::string_view start) { return name.starts_with(start); });
}

bool isPlain(const Method &callee) {
  bool loadsLibrary =
      (callee.name == "load" || callee.name == "loadLibrary") &&
      (callee.holder->name == "java/lang/System" || callee.holder->name == "java/lang/Runtime");
  return isPlain(*callee.holder) && !loadsLibrary;
}

bool isPlain(Method &method, const Instruction &instruction) {
  Class &holder = *method.holder;
  if (instruction.opcode == Opcode::InvokeDynamic)
    return peekLinkedCall(method, instruction.offset) && isJavacCallSite(holder, instruction.index);
  if (instruction.opcode == Opcode::Ldc)
    return holder.file().pool.tag(instruction.index) != ConstantTag::Dynamic;
  if (!isBetween(instruction.opcode, Opcode::InvokeVirtual, Opcode::InvokeInterface))
    return true;
  Method *callee = peekResolvedMethod(holder, instruction.index, instruction.opcode);
  return callee && isPlain(*callee);
}

} // namespace

bool definesNoClasses(Class &klass) {
  return llvm::all_of(klass.methods, [&](Method &method) {
    bool isAllPlain = !method.isNative();
    // What an initializer that has run left behind can be used only by the other methods.
    if (method.name != "<clinit>" || !klass.isInitialized())
      forEachInstruction(method,
                         [&](const Instruction &each) { isAllPlain = isAllPlain && isPlain(method, each); });
    return isAllPlain;
  });
}

} // namespace jaot
