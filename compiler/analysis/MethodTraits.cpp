#include "compiler/analysis/MethodTraits.h"

#include "runtime/classfile/ClassFile.h"
#include "runtime/classfile/Opcodes.h"

namespace jaot {

MethodTraits traitsOf(const Method &method) {
  constexpr unsigned stubSize = 60;
  if (method.isNative())
    return {.size = stubSize, .usualSize = stubSize};
  Bytes code = method.bytecode()->bytes;
  MethodTraits traits{.size = static_cast<unsigned>(code.size())};
  MethodTraits run;
  for (uint32_t offset = 0; offset < code.size();) {
    Instruction instruction = decodeInstruction(code, offset);
    Opcode opcode = instruction.opcode;
    Flow flow = infoOf(opcode).flow;
    run.usualSize += instruction.next - offset;
    run.allocates |= opcode == Opcode::New || opcode == Opcode::InvokeDynamic;
    run.dispatches |= opcode == Opcode::InvokeVirtual || opcode == Opcode::InvokeInterface;
    if (flow == Flow::Branches || flow == Flow::Jumps)
      traits.hasLoop |= instruction.target <= offset && opcode != Opcode::Ret;
    if (flow != Flow::Plain && flow != Flow::MayThrow) {
      if (opcode != Opcode::AThrow) {
        traits.usualSize += run.usualSize;
        traits.allocates |= run.allocates;
        traits.dispatches |= run.dispatches;
      }
      run = {};
    }
    offset = instruction.next;
  }
  return traits;
}

} // namespace jaot
