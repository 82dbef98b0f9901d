// Integer.valueOf and its like. Their caches hide the value from the optimizer, so they are inlined last, and
// until then a box is known by the call that makes it.
#pragma once

#include "compiler/frontend/Unit.h"

namespace jaot::ir {

inline bool isBoxing(const Method &method) {
  if (!method.isStatic() || method.name != "valueOf" || method.argumentTypes().size() != 1 ||
      method.argumentTypes() == "L")
    return false;
  std::string_view name = method.holder->name;
  return name == "java/lang/Integer" || name == "java/lang/Long" || name == "java/lang/Character" ||
         name == "java/lang/Short" || name == "java/lang/Byte" || name == "java/lang/Boolean";
}

/// Reflection asks this to choose between code that folds and code that is shared. Its bytecode says no, so
/// it too is inlined last, when the object is not going to be a constant.
inline bool asksIfConstant(const Method &method) {
  return method.name == "isConstant" && method.holder->name == "jdk/internal/reflect/Callee";
}

/// The boxing method that a value is a call of, or null.
inline Method *boxingOf(const Unit &unit, const Value *value) {
  const auto *call = dyn_cast<CallBase>(value);
  std::optional<Callee> callee = call ? unit.calleeOf(*call) : std::nullopt;
  return callee && callee->kind == Callee::Direct && isBoxing(*callee->method) ? callee->method : nullptr;
}

} // namespace jaot::ir
