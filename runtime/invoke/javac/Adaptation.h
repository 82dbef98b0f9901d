// How a lambda's arguments and result are converted, as LambdaMetafactory's documentation lays down.
#pragma once

#include "runtime/classfile/ClassWriter.h"
#include "runtime/loader/Class.h"

namespace jaot {

inline Type typeOfClass(const Class &klass) {
  return klass.isPrimitive() ? klass.elementType : Type::Reference;
}

/// Whether a value converts with no cast. Neither type is void.
bool adaptsStrictly(const Class &from, const Class &to);
/// The same for a result, which may also be cast, or dropped.
bool adaptsAsResult(const Class &from, const Class &to);

/// Each converts the value on top of the operand stack.
void writeCast(CodeWriter &code, const Class &from, const Class &to);
void writeBoxing(CodeWriter &code, Type type);
void writeAdaptation(CodeWriter &code, const Class &from, const Class &to);

} // namespace jaot
