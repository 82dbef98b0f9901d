// Calls whose arguments are converted one at a time, straight into the place where the callee wants them.
#pragma once

#include "runtime/interpreter/Interpreter.h"
#include "runtime/interpreter/Routine.h"
#include "runtime/stack/Convention.h"

namespace jaot {

/// As invokeLeavingPending. `next(Type)` gives each argument in turn, the receiver first, and may throw. The
/// shape is the method's; taking it from the resolved method lets the processor convert arguments while it
/// selects.
template <class Next>
[[gnu::always_inline]] inline Value invokeStreamed(Method &method, std::string_view shape, Next next) {
  if (interpreter::runsCompiled(method)) [[likely]]
    return callMachineCodeStreamed(
        reinterpret_cast<const void *>(uintptr_t{method.code}), shape,
        [&] [[gnu::always_inline, gnu::flatten]] (Type type, unsigned /*slot*/) { return next(type); });
  auto *slots = static_cast<Value *>(__builtin_alloca(method.argumentSlots * sizeof(Value)));
  Value *slot = slots;
  for (char character : method.argumentTypes()) {
    *slot = next(static_cast<Type>(character));
    slot += slotCountOf(static_cast<Type>(character));
  }
  return interpret(method, slots);
}

} // namespace jaot
