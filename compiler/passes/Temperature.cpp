#include "compiler/passes/Temperature.h"

#include "compiler/analysis/Profile.h"
#include "compiler/frontend/Expansion.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/BlockFrequencyInfo.h>
#include <llvm/Analysis/BranchProbabilityInfo.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/ProfDataUtils.h>

namespace jaot::ir {
namespace {

SmallVector<const BasicBlock *, 2> usualSuccessors(const BasicBlock &block, const LoopInfo &loops) {
  const Instruction *end = block.getTerminator();
  if (const auto *invoke = dyn_cast<InvokeInst>(end))
    return {invoke->getNormalDest()};
  SmallVector<uint32_t, 2> weights;
  if (!extractBranchWeights(*end, weights))
    return SmallVector<const BasicBlock *, 2>(successors(&block));
  // However long a loop runs, it is left as often as it is entered.
  const Loop *loop = loops.getLoopFor(&block);
  uint64_t heaviest = *max_element(weights);
  SmallVector<const BasicBlock *, 2> usual;
  for (auto [next, weight] : zip_equal(successors(&block), weights))
    if (weight * rareRatio >= heaviest || (loop && !loop->contains(next)))
      usual.push_back(next);
  return usual;
}

} // namespace

Temperature::Temperature(Function &function, const DominatorTree &dominators)
    : function(function), loops(dominators) {
  DenseSet<const BasicBlock *> doomed;
  for (const BasicBlock *block : post_order(&function)) {
    if (!isa<ReturnInst>(block->getTerminator()) &&
        all_of(usualSuccessors(*block, loops), [&](const BasicBlock *next) { return doomed.contains(next); }))
      doomed.insert(block);
  }

  SmallVector<const BasicBlock *> pending{&function.getEntryBlock()};
  while (!pending.empty()) {
    const BasicBlock *block = pending.pop_back_val();
    if (!doomed.contains(block) && warm.insert(block).second)
      pending.append(usualSuccessors(*block, loops));
  }
}

DenseMap<const BasicBlock *, double> Temperature::frequencies() const {
  BranchProbabilityInfo probabilities(function, loops);
  BlockFrequencyInfo scaled(function, probabilities, loops);
  DenseMap<const BasicBlock *, double> result;
  for (const BasicBlock &block : function)
    result[&block] = static_cast<double>(scaled.getBlockFreq(&block).getFrequency()) /
                     static_cast<double>(scaled.getEntryFreq().getFrequency());
  return result;
}

CompactCalls::CompactCalls(Kind kind, Function &function, Tier tier) {
  if (tier == Tier::Quick)
    return;
  DominatorTree dominators(function);
  Temperature temperature(function, dominators);
  bool savesSpace = function.hasOptSize() || (kind == Allocations && function.hasFnAttribute(bulkAttribute));
  // What was fitted to a training may meet other receivers at every call.
  bool expandsFallbacks =
      kind == InterfaceCalls && !function.hasOptSize() && !function.hasFnAttribute(bulkAttribute);
  for (BasicBlock &block : function) {
    bool isBusy = !temperature.isCold(&block) && (!savesSpace || temperature.loopDepth(&block) > 0);
    for (Instruction &instruction : block)
      if (auto *call = dyn_cast<CallBase>(&instruction);
          call && (isBusy || (expandsFallbacks && call->hasFnAttr(fallbackAttribute))))
        expanded.insert(call);
  }
}

} // namespace jaot::ir
