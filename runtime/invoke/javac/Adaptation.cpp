#include "runtime/invoke/javac/Adaptation.h"

#include "runtime/classfile/Descriptors.h"
#include "runtime/loader/Loading.h"
#include "runtime/reflection/Boxes.h"
#include "runtime/support/Concat.h"

namespace jaot {
namespace {

const Class &wrapperOf(Type type) { return loadClass(bootLoader(), wrapperNameOf(type)); }

void writeWidening(CodeWriter &code, Type from, Type to) {
  if (from == to)
    return;
  if (to == Type::Long)
    code.emit(Opcode::I2L);
  else if (to == Type::Float)
    code.emit(from == Type::Long ? Opcode::L2F : Opcode::I2F);
  else if (to == Type::Double)
    code.emit(from == Type::Long ? Opcode::L2D : from == Type::Float ? Opcode::F2D : Opcode::I2D);
}

void writeUnboxing(CodeWriter &code, const Class &from, Type to) {
  Type wrapped = typeWrappedBy(from.name);
  Type unboxed = wrapped == Type::Reference ? to : wrapped;
  bool isAnyNumber = wrapped == Type::Reference && to != Type::Char && to != Type::Boolean;
  const Class &box = isAnyNumber ? loadClass(bootLoader(), "java/lang/Number") : wrapperOf(unboxed);
  writeCast(code, from, box);
  code.call(Opcode::InvokeVirtual, box.name, concat(primitiveClass(unboxed).name, "Value"),
            concat("()", static_cast<char>(unboxed)));
  writeWidening(code, unboxed, to);
}

} // namespace

bool adaptsStrictly(const Class &from, const Class &to) {
  if (to.isPrimitive())
    return widens(from.isPrimitive() ? from.elementType : typeWrappedBy(from.name), to.elementType);
  return (from.isPrimitive() ? wrapperOf(from.elementType) : from).isSubtypeOf(to);
}

bool adaptsAsResult(const Class &from, const Class &to) {
  if (typeOfClass(to) == Type::Void || typeOfClass(from) == Type::Void)
    return typeOfClass(to) == Type::Void;
  bool canCast = !from.isPrimitive() && (!to.isPrimitive() || typeWrappedBy(from.name) == Type::Reference);
  return canCast || adaptsStrictly(from, to);
}

void writeCast(CodeWriter &code, const Class &from, const Class &to) {
  // The verifier lets any object pass for an interface, so that type proves nothing about its supertypes.
  bool isProved = &from == &to || !to.super || (!from.isInterface() && from.isSubtypeOf(to));
  if (!isProved)
    code.withClass(Opcode::CheckCast, to.name);
}

void writeBoxing(CodeWriter &code, Type type) {
  if (type != Type::Reference)
    code.call(Opcode::InvokeStatic, wrapperNameOf(type), "valueOf",
              concat('(', static_cast<char>(type), ")L", wrapperNameOf(type), ';'));
}

void writeAdaptation(CodeWriter &code, const Class &from, const Class &to) {
  Type fromType = typeOfClass(from);
  Type toType = typeOfClass(to);
  if (toType == Type::Void)
    return; // The return instruction discards it.
  if (fromType == Type::Reference)
    return toType == Type::Reference ? writeCast(code, from, to) : writeUnboxing(code, from, toType);
  if (toType != Type::Reference)
    return writeWidening(code, fromType, toType);
  Type wrapped = typeWrappedBy(to.name);
  Type boxed = wrapped == Type::Reference ? fromType : wrapped;
  writeWidening(code, fromType, boxed);
  writeBoxing(code, boxed);
  writeCast(code, wrapperOf(boxed), to);
}

} // namespace jaot
