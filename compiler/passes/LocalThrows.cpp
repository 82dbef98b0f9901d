#include "compiler/passes/Passes.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace jaot::ir {
namespace {

/// Splits a landing pad, so that its handler can be entered by a branch too.
void branchToHandler(BasicBlock &pad, ArrayRef<InvokeInst *> throws) {
  LandingPadInst *landing = pad.getLandingPadInst();
  BasicBlock *handler = pad.splitBasicBlock(std::next(landing->getIterator()));
  auto mergeInHandler = [&](Instruction &value) {
    PHINode *merged = PHINode::Create(value.getType(), throws.size() + 1, "", handler->begin());
    value.replaceUsesWithIf(merged, [&](Use &use) { return use.getUser() != merged; });
    merged->addIncoming(&value, &pad);
    return merged;
  };

  SmallVector<std::pair<PHINode *, PHINode *>> phis;
  for (PHINode &phi : pad.phis())
    phis.emplace_back(&phi, mergeInHandler(phi));
  PHINode *caught = mergeInHandler(*landing);

  for (InvokeInst *thrower : throws) {
    BasicBlock *from = thrower->getParent();
    for (auto [phi, merged] : phis)
      merged->addIncoming(phi->removeIncomingValue(from, false), from);
    IRBuilder<> builder(thrower);
    caught->addIncoming(
        builder.CreateInsertValue(PoisonValue::get(landing->getType()), thrower->getArgOperand(0), 0), from);
    builder.CreateBr(handler);
    thrower->getNormalDest()->removePredecessor(from, true);
    thrower->eraseFromParent();
  }
}

} // namespace

bool branchLocalThrows(Unit &unit, Function &function) {
  MapVector<BasicBlock *, SmallVector<InvokeInst *, 2>> throwsByPad;
  for (BasicBlock &block : function)
    if (auto *invoke = dyn_cast<InvokeInst>(block.getTerminator()))
      if (invoke->getCalledFunction() == unit.entry(Entry::Throw))
        throwsByPad[invoke->getUnwindDest()].push_back(invoke);
  for (auto &[pad, throws] : throwsByPad)
    branchToHandler(*pad, throws);
  if (!throwsByPad.empty())
    EliminateUnreachableBlocks(function);
  return !throwsByPad.empty();
}

} // namespace jaot::ir
