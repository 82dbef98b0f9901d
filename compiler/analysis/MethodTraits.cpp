#include "compiler/analysis/MethodTraits.h"

#include "compiler/analysis/Profile.h"
#include "runtime/classfile/ClassFile.h"
#include "runtime/classfile/StackEffects.h"
#include "runtime/invoke/Sites.h"
#include "runtime/loader/Resolution.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>

namespace jaot {
namespace {

/// By bytecode index: whether an instruction lies on a path that is often taken, next to the method's calls.
std::vector<bool> findUsualCode(const Code &code, const MethodProfile &counts) {
  std::vector<bool> isUsual(code.bytes.size());
  std::vector<uint32_t> pending{0};
  while (!pending.empty()) {
    uint32_t offset = pending.back();
    pending.pop_back();
    if (offset >= isUsual.size() || isUsual[offset])
      continue;
    isUsual[offset] = true;
    Instruction instruction = decodeInstruction(code.bytes, offset);
    const OpcodeInfo &info = infoOf(instruction.opcode);
    auto follow = [&](uint32_t target) {
      if ((counts.countOf(offset, target) + 1) * rareRatio > counts.calls)
        pending.push_back(target);
    };
    if (info.operand == OperandKind::Switch) {
      follow(instruction.target);
      for (SwitchCase each : decodeSwitchCases(code.bytes, offset))
        follow(each.target);
    } else if (info.flow == Flow::Branches) {
      follow(instruction.target);
      follow(instruction.next);
    } else if (info.flow != Flow::Ends) {
      pending.push_back(info.flow == Flow::Jumps ? instruction.target : instruction.next);
    }
  }
  return isUsual;
}

/// The constant that a static or virtual call at this offset names; zero if there is no such call.
uint16_t calleeIndexAt(const Method &method, size_t offset) {
  Bytes code = method.bytecode()->bytes;
  if (offset + 2 >= code.size())
    return 0;
  auto opcode = static_cast<Opcode>(code[offset]);
  auto index = static_cast<uint16_t>(code[offset + 1] << 8 | code[offset + 2]);
  bool isCall = opcode == Opcode::InvokeStatic || opcode == Opcode::InvokeVirtual;
  return isCall && method.holder->file().pool.tag(index) == ConstantTag::MethodRef ? index : 0;
}

bool callsGcAt(const Method &method, size_t offset) {
  uint16_t index = calleeIndexAt(method, offset);
  return index && method.holder->file().pool.member(index).name == "gc";
}

} // namespace

// A false match costs a few moves, so the bytes are searched without being decoded.
bool callsGc(const Method &method) {
  size_t size = method.bytecode() ? method.bytecode()->bytes.size() : 0;
  return llvm::any_of(llvm::seq(size), [&](size_t offset) { return callsGcAt(method, offset); });
}

bool asksForCollection(Method &method, uint32_t offset) {
  uint16_t index = method.bytecode() ? calleeIndexAt(method, offset) : 0;
  if (!index)
    return false;
  if (callsGcAt(method, offset))
    return true;
  Method *callee =
      peekResolvedMethod(*method.holder, index, static_cast<Opcode>(method.bytecode()->bytes[offset]));
  return callee && callsGc(*callee);
}

bool onlyClosesAndRethrows(const Method &method, const ExceptionHandler &handler) {
  const Code &code = *method.bytecode();
  for (uint32_t offset = handler.handler; offset < code.bytes.size();) {
    Instruction instruction = decodeInstruction(code.bytes, offset);
    if (const Method *callee = calleeOf(method, instruction); callee && callee->name != "close")
      return callee->name == "addSuppressed";
    if (infoOf(instruction.opcode).flow == Flow::Ends)
      return instruction.opcode == Opcode::AThrow;
    offset = instruction.next;
  }
  return false;
}

bool catchesOutOfMemory(const Method &method, uint32_t offset) {
  constexpr std::string_view names[] = {"java/lang/OutOfMemoryError", "java/lang/VirtualMachineError",
                                        "java/lang/Error", "java/lang/Throwable"};
  auto catches = [&](const ExceptionHandler &handler) {
    return handler.catchType && handler.start <= offset && offset < handler.end &&
           llvm::is_contained(names, method.holder->file().pool.text(handler.catchType)) &&
           !onlyClosesAndRethrows(method, handler);
  };
  return method.bytecode() && llvm::any_of(method.bytecode()->handlers, catches);
}

Method *calleeOf(const Method &method, const Instruction &instruction) {
  bool isCall = isBetween(instruction.opcode, Opcode::InvokeVirtual, Opcode::InvokeInterface);
  return isCall ? peekResolvedMethod(*method.holder, instruction.index, instruction.opcode) : nullptr;
}

Class *generatedClassOf(Method &method, const Instruction &instruction) {
  if (instruction.opcode != Opcode::InvokeDynamic)
    return nullptr;
  std::optional<LinkedCall> linked = peekLinkedCall(method, instruction.offset);
  return linked ? linked->target->holder.get() : nullptr;
}

void forEachInstruction(const Method &method, FunctionRef<void(const Instruction &)> visit) {
  const Code *code = method.bytecode();
  for (uint32_t offset = 0; code && offset < code->bytes.size();) {
    Instruction instruction = decodeInstruction(code->bytes, offset);
    visit(instruction);
    offset = instruction.next;
  }
}

MethodTraits traitsOf(const Method &method, const MethodProfile *counts) {
  constexpr unsigned stubSize = 60;
  if (method.isNative())
    return {.size = stubSize, .usualSize = stubSize};
  MethodTraits traits{.size = static_cast<unsigned>(method.bytecode()->bytes.size())};
  std::vector<bool> isUsual = counts && !counts->edges.empty() ? findUsualCode(*method.bytecode(), *counts)
                                                               : std::vector<bool>(traits.size, true);
  MethodTraits run;
  forEachInstruction(method, [&](const Instruction &instruction) {
    if (!isUsual[instruction.offset])
      return;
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
