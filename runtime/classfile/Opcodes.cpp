#include "runtime/classfile/Opcodes.h"

#include "runtime/classfile/ByteReader.h"

#include <utility>

namespace jaot {
namespace {

// The table lists the opcodes in order, with no gap.
constexpr OpcodeInfo opcodeInfos[] = {
#define JAOT_OPCODE(name, mnemonic, byte, operand, pops, pushes, flow)                                       \
  {mnemonic, OperandKind::operand, pops, pushes, Flow::flow},
#include "runtime/classfile/Opcodes.def"
};
static_assert(std::size(opcodeInfos) == static_cast<size_t>(Opcode::JsrW) + 1);

int32_t readS2(const uint8_t *at) { return static_cast<int16_t>(readU2(at)); }
int32_t readS4(const uint8_t *at) { return static_cast<int32_t>(readU4(at)); }

/// Where a switch's default target lies, past the padding.
uint32_t switchOperands(uint32_t offset) { return (offset + 4) & ~3U; }

uint64_t switchLength(Bytes code, uint32_t offset) {
  bool isTable = static_cast<Opcode>(code[offset]) == Opcode::TableSwitch;
  uint32_t operands = switchOperands(offset);
  uint32_t cases = operands + (isTable ? 12 : 8);
  if (cases > code.size())
    return 0;
  int64_t second = readS4(&code[operands + 4]);
  int64_t count = isTable ? readS4(&code[operands + 8]) - second + 1 : second;
  if (count < (isTable ? 1 : 0))
    return 0;
  return cases - offset + count * (isTable ? 4 : 8);
}

uint32_t wideLength(Bytes code, uint32_t offset) {
  if (offset + 1 >= code.size() || code[offset + 1] >= std::size(opcodeInfos))
    return 0;
  OperandKind modified = opcodeInfos[code[offset + 1]].operand;
  return modified == OperandKind::Local ? 4 : modified == OperandKind::Increment ? 6 : 0;
}

uint64_t unboundedLength(Bytes code, uint32_t offset) {
  switch (opcodeInfos[code[offset]].operand) {
  case OperandKind::None:
  case OperandKind::ImpliedLocal: return 1;
  case OperandKind::Byte:
  case OperandKind::Local:
  case OperandKind::Pool8:
  case OperandKind::ArrayType: return 2;
  case OperandKind::Short:
  case OperandKind::Increment:
  case OperandKind::Pool16:
  case OperandKind::Branch16: return 3;
  case OperandKind::MultiArray: return 4;
  case OperandKind::Pool16Wide:
  case OperandKind::Branch32: return 5;
  case OperandKind::Switch: return switchLength(code, offset);
  case OperandKind::Wide: return wideLength(code, offset);
  }
  std::unreachable();
}

/// The short forms come in fours, in the order of the types of their long forms.
void foldImpliedLocal(Instruction &instruction) {
  bool isLoad = instruction.opcode < Opcode::IStore0;
  int ordinal =
      static_cast<int>(instruction.opcode) - static_cast<int>(isLoad ? Opcode::ILoad0 : Opcode::IStore0);
  instruction.opcode =
      static_cast<Opcode>(static_cast<int>(isLoad ? Opcode::ILoad : Opcode::IStore) + ordinal / 4);
  instruction.index = static_cast<uint16_t>(ordinal % 4);
}

} // namespace

const OpcodeInfo &infoOf(Opcode opcode) { return opcodeInfos[static_cast<uint8_t>(opcode)]; }

uint32_t instructionLength(Bytes code, uint32_t offset) {
  if (offset >= code.size() || code[offset] >= std::size(opcodeInfos))
    return 0;
  uint64_t length = unboundedLength(code, offset);
  return length <= code.size() - offset ? static_cast<uint32_t>(length) : 0;
}

Instruction decodeInstruction(Bytes code, uint32_t offset) {
  const uint8_t *operands = code.data() + offset + 1;
  Instruction instruction{static_cast<Opcode>(code[offset]), offset,
                          offset + static_cast<uint32_t>(unboundedLength(code, offset))};
  switch (infoOf(instruction.opcode).operand) {
  case OperandKind::None: break;
  case OperandKind::ImpliedLocal: foldImpliedLocal(instruction); break;
  case OperandKind::Byte: instruction.value = static_cast<int8_t>(operands[0]); break;
  case OperandKind::Short: instruction.value = readS2(operands); break;
  case OperandKind::ArrayType: instruction.value = operands[0]; break;
  case OperandKind::Local:
  case OperandKind::Pool8: instruction.index = operands[0]; break;
  case OperandKind::Increment:
    instruction.index = operands[0];
    instruction.value = static_cast<int8_t>(operands[1]);
    break;
  case OperandKind::Pool16:
  case OperandKind::Pool16Wide:
    instruction.index = readU2(operands);
    if (instruction.opcode == Opcode::LdcW || instruction.opcode == Opcode::Ldc2W)
      instruction.opcode = Opcode::Ldc;
    break;
  case OperandKind::MultiArray:
    instruction.index = readU2(operands);
    instruction.value = operands[2];
    break;
  case OperandKind::Branch16: instruction.target = offset + readS2(operands); break;
  case OperandKind::Branch32:
    instruction.target = offset + readU4(operands);
    instruction.opcode = instruction.opcode == Opcode::GotoW ? Opcode::Goto : Opcode::Jsr;
    break;
  case OperandKind::Switch: instruction.target = offset + readU4(&code[switchOperands(offset)]); break;
  case OperandKind::Wide:
    instruction.opcode = static_cast<Opcode>(operands[0]);
    instruction.index = readU2(operands + 1);
    if (instruction.opcode == Opcode::IInc)
      instruction.value = readS2(operands + 3);
    break;
  }
  return instruction;
}

std::vector<SwitchCase> decodeSwitchCases(Bytes code, uint32_t offset) {
  ByteReader reader(code.first(offset + instructionLength(code, offset)).subspan(switchOperands(offset) + 4));
  bool isTable = static_cast<Opcode>(code[offset]) == Opcode::TableSwitch;
  uint32_t nextKey = isTable ? reader.u4() : 0;
  reader.u4(); // The highest key or the count, which the length implies.
  std::vector<SwitchCase> cases;
  while (!reader.atEnd()) {
    auto key = static_cast<int32_t>(isTable ? nextKey++ : reader.u4());
    cases.push_back({key, offset + reader.u4()});
  }
  return cases;
}

} // namespace jaot
