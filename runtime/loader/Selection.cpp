// Method selection (JVMS 5.4.6), and the errors of the calls for which it fails.
#include "runtime/loader/Dispatch.h"
#include "runtime/loader/Messages.h"
#include "runtime/loader/Resolution.h"
#include "runtime/stack/StackWalker.h"
#include "runtime/threads/Exceptions.h"

#include <algorithm>

namespace jaot {
namespace {

constexpr std::string_view abstractMethodError = "java/lang/AbstractMethodError";

std::string_view modifierOf(const Method &method) { return method.isAbstract() ? "abstract " : ""; }

[[noreturn]] void raiseAbstract(const Class &receiver, const Method &resolved, const Method *selected) {
  // HotSpot has other words for a class that inherits any default method.
  bool inheritsDefaults = false;
  forEachInterface(
      receiver, [&](const InterfaceEntry &entry) { inheritsDefaults |= entry.interface->declaresDefaults; });
  if (!selected && inheritsDefaults)
    raise(abstractMethodError, "Method ", receiver.name, '.', resolved.name, resolved.descriptor,
          " is abstract");
  std::string message =
      concat("Receiver class ", receiver.externalName(),
             " does not define or inherit an implementation of the resolved method '", modifierOf(resolved),
             describeMethod(nullptr, resolved.name, resolved.descriptor), "' of ",
             describeKind(*resolved.holder), ' ', resolved.holder->externalName(), '.');
  if (selected && selected != &resolved)
    message += concat(" Selected method is '", modifierOf(*selected), selected->externalName(), "'.");
  raise(abstractMethodError, message);
}

/// Only invokeinterface insists on a public method, but an invokevirtual can use the interface table too.
bool isAtInvokeVirtual() {
  bool isVirtual = false;
  walkStack([&](const JavaFrame &frame) {
    const Code *code = frame.method->bytecode();
    isVirtual = code && Opcode{code->bytes[frame.bytecodeIndex]} == Opcode::InvokeVirtual;
    return false;
  });
  return isVirtual;
}

} // namespace

Method *trySelectMethod(Class &receiver, Method &resolved) {
  uint32_t index = resolved.dispatchIndex;
  if (index == Method::noDispatchIndex)
    return &resolved;
  if (!resolved.holder->isInterface())
    return index < receiver.vtable.size() ? receiver.vtable[index].get() : selectBySearch(receiver, resolved);
  const InterfaceEntry &entry = receiver.interfaceEntry(*resolved.holder);
  if (entry.interface != resolved.holder)
    return nullptr;
  return entry.code ? entry.method(index).get() : selectBySearch(receiver, resolved);
}

Method &selectMethod(Class &receiver, Method &resolved) {
  if (Method *selected = trySelectMethod(receiver, resolved)) [[likely]]
    return *selected;
  if (!receiver.isSubtypeOf(*resolved.holder))
    raiseDoesNotImplement(receiver, *resolved.holder);
  Method *declared = findOverrider(receiver, resolved);
  if (!declared)
    checkNoConflictingDefaults(receiver, resolved);
  else if (resolved.holder->isInterface() && !(declared->access & Access::Public) && !isAtInvokeVirtual())
    raise("java/lang/IllegalAccessError", '\'', describeMethod(&receiver, resolved.name, resolved.descriptor),
          '\'');
  if (!declared || declared->isAbstract())
    raiseAbstract(receiver, resolved, declared);
  return *declared;
}

void checkNoConflictingDefaults(const Class &klass, const Method &method) {
  std::vector<Method *> defaults = maximallySpecificMethods(klass, method.name, method.descriptor);
  std::erase_if(defaults, [](const Method *candidate) { return candidate->isAbstract(); });
  if (defaults.size() < 2)
    return;
  std::string message = "Conflicting default methods:";
  for (const Method *candidate : defaults)
    message += concat(' ', candidate->holder->name, '.', candidate->name);
  raise("java/lang/IncompatibleClassChangeError", message);
}

void raiseDoesNotImplement(Class &receiver, Class &interface) {
  raise("java/lang/IncompatibleClassChangeError", "Class ", receiver.externalName(),
        " does not implement the requested interface ", interface.externalName());
}

} // namespace jaot
