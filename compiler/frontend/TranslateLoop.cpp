// Cuts one loop out of a translated method, as runtime/jit/LoopCode.h describes.
//
// The variables are still in memory, one for each slot and type. Which of them are live at a block therefore
// tells both what to move between the frame and the code, and as what type.
#include "compiler/frontend/Translator.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace jaot::ir {
namespace {

using Liveness = DenseMap<const BasicBlock *, BitVector>;

/// By index in `variables`, at the start of each block.
Liveness findLiveVariables(Function &function, ArrayRef<AllocaInst *> variables) {
  DenseMap<const Value *, unsigned> indices;
  for (auto [index, variable] : enumerate(variables))
    indices[variable] = index;

  Liveness live;
  for (bool hasChanged = true; std::exchange(hasChanged, false);) {
    for (BasicBlock *block : post_order(&function)) {
      BitVector bits(variables.size());
      for (BasicBlock *next : successors(block))
        bits |= live[next];
      for (Instruction &access : reverse(*block))
        if (auto found = indices.find(getLoadStorePointerOperand(&access)); found != indices.end())
          bits[found->second] = isa<LoadInst>(access);
      if (bits != live[block]) {
        live[block] = std::move(bits);
        hasChanged = true;
      }
    }
  }
  return live;
}

} // namespace

Value *Translator::frameSlot(unsigned slot) {
  return offsetBy(function.getArg(0), static_cast<int64_t>(slot * sizeof(jaot::Value)));
}

// The interpreter expects whole slots to be written.
void Translator::storeInFrame(unsigned slot, Value *value) {
  if (!isReference(value))
    value =
        CreateZExt(CreateBitCast(value, getIntNTy(value->getType()->getScalarSizeInBits())), getInt64Ty());
  CreateStore(value, frameSlot(slot));
}

void Translator::leaveLoop(LoopExit exit) { CreateRet(getInt32(std::bit_cast<uint32_t>(exit))); }

unsigned Translator::slotOfVariable(unsigned index, const Block &block) const {
  if (index < code->maxLocals)
    return index;
  unsigned slot = loop->stackBase;
  for (llvm::Type *type : ArrayRef(block.entryStack).take_front(index - code->maxLocals))
    slot += type->getScalarSizeInBits() == 64 ? 2 : 1;
  return slot;
}

void Translator::cutOutLoop() {
  Liveness live = findLiveVariables(function, variablesInOrder);
  DenseMap<const AllocaInst *, unsigned> indices;
  for (const auto &[key, variable] : variables)
    indices[variable] = key.first;
  auto forEachLive = [&](const Block &block, function_ref<void(AllocaInst *, unsigned slot)> visit) {
    for (unsigned position : live[block.start].set_bits())
      visit(variablesInOrder[position], slotOfVariable(indices[variablesInOrder[position]], block));
  };
  auto stackDepthOf = [&](const Block &block) {
    return slotOfVariable(code->maxLocals + block.entryStack.size(), block) - loop->stackBase;
  };

  const Block &header = blocks.at(loop->header);
  function.getEntryBlock().getTerminator()->eraseFromParent();
  SetInsertPoint(&function.getEntryBlock());
  SetCurrentDebugLocation(unit.location(scope, loop->header));
  forEachLive(header, [&](AllocaInst *variable, unsigned slot) {
    CreateStore(CreateLoad(variable->getAllocatedType(), frameSlot(slot)), variable);
  });
  // The frame would keep the first element of a list alive while the loop walks on.
  CreateMemSet(frameSlot(0), getInt8(0), code->maxLocals * sizeof(jaot::Value), Align(sizeof(jaot::Value)));
  CreateMemSet(frameSlot(loop->stackBase), getInt8(0), stackDepthOf(header) * sizeof(jaot::Value),
               Align(sizeof(jaot::Value)));
  CreateBr(header.start);

  for (const auto &[offset, block] : blocks) {
    bool isInside = loop->contains(offset) && !(block.hasUnresolved && loop->leavesAtUnresolved);
    if (!block.start || isInside || &block == &header)
      continue;
    SetInsertPoint(BasicBlock::Create(unit.context, "exit", &function));
    SetCurrentDebugLocation(unit.location(scope, offset));
    block.start->replaceAllUsesWith(GetInsertBlock());
    forEachLive(block, [&](AllocaInst *variable, unsigned slot) {
      storeInFrame(slot, CreateLoad(variable->getAllocatedType(), variable));
    });
    leaveLoop({static_cast<uint16_t>(offset), static_cast<uint16_t>(stackDepthOf(block))});
  }
}

} // namespace jaot::ir
