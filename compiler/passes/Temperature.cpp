#include "compiler/passes/Temperature.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/ProfDataUtils.h>

namespace jaot::ir {
namespace {

constexpr uint64_t rareRatio = 500;

SmallVector<const BasicBlock *, 2> usualSuccessors(const BasicBlock &block) {
  const Instruction *end = block.getTerminator();
  if (const auto *invoke = dyn_cast<InvokeInst>(end))
    return {invoke->getNormalDest()};
  uint64_t taken = 0;
  uint64_t notTaken = 0;
  if (isa<BranchInst>(end) && end->getNumSuccessors() == 2 && extractBranchWeights(*end, taken, notTaken)) {
    if (taken > notTaken * rareRatio)
      return {end->getSuccessor(0)};
    if (notTaken > taken * rareRatio)
      return {end->getSuccessor(1)};
  }
  return SmallVector<const BasicBlock *, 2>(successors(&block));
}

} // namespace

Temperature::Temperature(Function &function, const DominatorTree &dominators) : loops(dominators) {
  DenseSet<const BasicBlock *> doomed;
  for (const BasicBlock *block : post_order(&function)) {
    if (!isa<ReturnInst>(block->getTerminator()) &&
        all_of(usualSuccessors(*block), [&](const BasicBlock *next) { return doomed.contains(next); }))
      doomed.insert(block);
  }

  SmallVector<const BasicBlock *> pending{&function.getEntryBlock()};
  while (!pending.empty()) {
    const BasicBlock *block = pending.pop_back_val();
    if (!doomed.contains(block) && warm.insert(block).second)
      pending.append(usualSuccessors(*block));
  }
}

} // namespace jaot::ir
