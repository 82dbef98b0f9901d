#include "compiler/analysis/MethodTraits.h"

#include "runtime/classfile/ClassFile.h"
#include "runtime/classfile/Opcodes.h"

namespace jaot {

void forEachInstruction(const Method &method, FunctionRef<void(const Instruction &)> visit) {
  const Code *code = method.bytecode();
  for (uint32_t offset = 0; code && offset < code->bytes.size();) {
    Instruction instruction = decodeInstruction(code->bytes, offset);
    visit(instruction);
    offset = instruction.next;
  }
}

MethodTraits traitsOf(const Method &method) {
  constexpr unsigned stubSize = 60;
  if (method.isNative())
    return {.size = stubSize, .usualSize = stubSize};
  MethodTraits traits{.size = static_cast<unsigned>(method.bytecode()->bytes.size())};
  MethodTraits run;
  forEachInstruction(method, [&](const Instruction &instruction) {
    Opcode opcode = instruction.opcode;
    Flow flow = infoOf(opcode).flow;
    run.usualSize += instruction.next - instruction.offset;
    run.allocates |= opcode == Opcode::New || opcode == Opcode::InvokeDynamic;
    run.dispatches |= opcode == Opcode::InvokeVirtual || opcode == Opcode::InvokeInterface;
    if (flow == Flow::Branches || flow == Flow::Jumps)
      traits.hasLoop |= instruction.target <= instruction.offset && opcode != Opcode::Ret;
    if (flow != Flow::Plain && flow != Flow::MayThrow) {
      if (opcode != Opcode::AThrow) {
        traits.usualSize += run.usualSize;
        traits.allocates |= run.allocates;
        traits.dispatches |= run.dispatches;
      }
      run = {};
    }
  });
  return traits;
}

} // namespace jaot
