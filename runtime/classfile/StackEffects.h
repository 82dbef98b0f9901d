// What a verified instruction does to the operand stack. The pop, dup and swap families have no types, and
// are left to the caller.
#pragma once

#include "runtime/classfile/ClassFile.h"
#include "runtime/classfile/Opcodes.h"
#include "runtime/support/Types.h"

namespace jaot {

constexpr bool isBetween(Opcode opcode, Opcode first, Opcode last) {
  return opcode >= first && opcode <= last;
}
constexpr int distanceFrom(Opcode first, Opcode opcode) {
  return static_cast<int>(opcode) - static_cast<int>(first);
}

/// JVMS table 6.5.newarray-A. Void for a code that is not in it.
constexpr Type elementTypeOfNewArray(int32_t code) {
  constexpr std::string_view types = "VVVVZCFDBSIJ";
  return static_cast<size_t>(code) < types.size() ? Type{types[code]} : Type::Void;
}

uint32_t poppedSlots(const Instruction &instruction, const ConstantPool &pool);
/// Void if it pushes nothing; Int for jsr's return address.
Type pushedType(const Instruction &instruction, const ConstantPool &pool);

/// A dup instruction copies the top `count` slots to below the `skipped` ones under them.
struct Duplication {
  uint32_t count;
  uint32_t skipped;
};

constexpr Duplication duplicationOf(Opcode opcode) {
  auto form = static_cast<uint32_t>(distanceFrom(Opcode::Dup, opcode));
  return {1 + form / 3, form % 3};
}

} // namespace jaot
