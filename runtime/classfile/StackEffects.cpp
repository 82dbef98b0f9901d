#include "runtime/classfile/StackEffects.h"

#include "runtime/classfile/Descriptors.h"

namespace jaot {
namespace {

uint32_t slotsOf(char descriptorStart) { return slotCountOf(typeOfDescriptor(descriptorStart)); }

bool isInvoke(Opcode opcode) { return isBetween(opcode, Opcode::InvokeVirtual, Opcode::InvokeDynamic); }

Type typeOfConstant(const ConstantPool &pool, uint16_t index) {
  switch (pool.tag(index)) {
  case ConstantTag::Integer: return Type::Int;
  case ConstantTag::Float: return Type::Float;
  case ConstantTag::Long: return Type::Long;
  case ConstantTag::Double: return Type::Double;
  case ConstantTag::Dynamic: return typeOfDescriptor(pool.member(index).descriptor[0]);
  default: return Type::Reference;
  }
}

} // namespace

uint32_t poppedSlots(const Instruction &instruction, const ConstantPool &pool) {
  using enum Opcode;
  Opcode opcode = instruction.opcode;
  uint32_t count = 0;
  if (isInvoke(opcode)) {
    count = opcode != InvokeStatic && opcode != InvokeDynamic;
    for (std::string_view parameter : parametersOf(pool.member(instruction.index).descriptor))
      count += slotsOf(parameter[0]);
  } else if (isBetween(opcode, GetStatic, PutField)) {
    count = opcode == GetField || opcode == PutField;
    if (opcode == PutField || opcode == PutStatic)
      count += slotsOf(pool.member(instruction.index).descriptor[0]);
  } else if (opcode == MultiANewArray) {
    count = instruction.value;
  } else {
    for (char type : infoOf(opcode).pops)
      count += slotsOf(type);
  }
  return count;
}

Type pushedType(const Instruction &instruction, const ConstantPool &pool) {
  using enum Opcode;
  Opcode opcode = instruction.opcode;
  if (isInvoke(opcode))
    return typeOfDescriptor(resultOf(pool.member(instruction.index).descriptor)[0]);
  if (opcode == GetField || opcode == GetStatic)
    return typeOfDescriptor(pool.member(instruction.index).descriptor[0]);
  if (opcode == Ldc)
    return typeOfConstant(pool, instruction.index);
  if (opcode == Jsr)
    return Type::Int;
  std::string_view pushes = infoOf(opcode).pushes;
  return pushes.empty() || opcode == PutField || opcode == PutStatic ? Type::Void
                                                                     : typeOfDescriptor(pushes[0]);
}

} // namespace jaot
