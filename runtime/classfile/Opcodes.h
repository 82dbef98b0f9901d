// The instruction set (JVMS 6.5), and one decoder for it.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace jaot {

enum class Opcode : uint8_t {
#define JAOT_OPCODE(name, mnemonic, byte, operand, pops, pushes, flow) name = (byte),
#include "runtime/classfile/Opcodes.def"
};

enum class OperandKind : uint8_t {
  None,
  Byte,
  Short,
  Local,
  ImpliedLocal, // As in iload_2.
  Increment,
  Pool8,
  Pool16,
  Pool16Wide, // Two more bytes follow: invokeinterface, invokedynamic.
  MultiArray,
  ArrayType,
  Branch16,
  Branch32,
  Switch,
  Wide,
};

enum class Flow : uint8_t { Plain, MayThrow, Branches, Jumps, Ends };

struct OpcodeInfo {
  std::string_view mnemonic;
  OperandKind operand;
  std::string_view pops; // Deepest first. "*" if it depends on the operand or on what is on the stack.
  std::string_view pushes;
  Flow flow;
};

const OpcodeInfo &infoOf(Opcode opcode);

struct SwitchCase {
  int32_t key;
  uint32_t target;
};

/// One instruction with its variants folded: `wide` gives the opcode it modifies, iload_2 and the like give
/// iload, ldc_w and ldc2_w give ldc, goto_w and jsr_w give goto and jsr.
struct Instruction {
  Opcode opcode;
  uint32_t offset;
  uint32_t next;
  uint16_t index = 0;  // Of a local or a constant.
  int32_t value = 0;   // An immediate, an increment, newarray's type code or multianewarray's dimensions.
  uint32_t target = 0; // Of a branch; a switch's default.
};

/// The instruction lies whole inside the code; see instructionLength.
Instruction decodeInstruction(std::span<const uint8_t> code, uint32_t offset);
std::vector<SwitchCase> decodeSwitchCases(std::span<const uint8_t> code, uint32_t offset);
/// Zero if the bytes there are no instruction, or run past the end.
uint32_t instructionLength(std::span<const uint8_t> code, uint32_t offset);

} // namespace jaot
