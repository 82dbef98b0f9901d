// `c[i][j] += x` in a loop over j hides a chain of invariant work: check i, load the row, check it for null,
// load its length. Each link may throw, so none can move ahead of the loop by itself. Once the first turn is
// peeled off, its checks dominate the loop's, and plain redundancy elimination removes the whole chain at
// once.
#include "compiler/passes/Passes.h"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/LoopPeel.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

namespace jaot::ir {
namespace {

constexpr size_t maxPeeledInstructions = 400;
constexpr unsigned maxChainLength = 10;

class InvariantChecks {
public:
  explicit InvariantChecks(const Loop &loop) : loop(loop) {
    for (const BasicBlock *block : loop.blocks()) {
      size += block->size();
      for (const Instruction &instruction : *block)
        noteWrites(instruction);
    }
  }

  bool areWorthPeeling(const DominatorTree &dominators) const {
    return size <= maxPeeledInstructions && any_of(loop.blocks(), [&](const BasicBlock *block) {
             const auto *branch = dyn_cast<BranchInst>(block->getTerminator());
             return branch && block != loop.getLoopLatch() && loop.isLoopExiting(block) &&
                    dominators.dominates(block, loop.getLoopLatch()) &&
                    isInvariant(branch->getCondition(), 0);
           });
  }

private:
  void noteWrites(const Instruction &instruction) {
    const auto *call = dyn_cast<CallBase>(&instruction);
    if (!instruction.mayWriteToMemory() || (call && call->onlyAccessesInaccessibleMemory()))
      return;
    MDNode *tag = instruction.getMetadata(LLVMContext::MD_tbaa);
    writesAnything |= !tag;
    written.insert(tag);
  }

  bool isInvariant(const Value *value, unsigned depth) const {
    const auto *instruction = dyn_cast<Instruction>(value);
    if (!instruction || !loop.contains(instruction))
      return true;
    if (depth == maxChainLength || isa<PHINode>(instruction) || instruction->mayHaveSideEffects())
      return false;
    if (instruction->mayReadFromMemory() && !instruction->hasMetadata(LLVMContext::MD_invariant_load) &&
        (writesAnything || written.contains(instruction->getMetadata(LLVMContext::MD_tbaa))))
      return false;
    return all_of(instruction->operands(),
                  [&](const Value *operand) { return isInvariant(operand, depth + 1); });
  }

  const Loop &loop;
  size_t size = 0;
  bool writesAnything = false;
  SmallPtrSet<const MDNode *, 8> written;
};

} // namespace

bool peelLoops(Function &function, FunctionAnalysisManager &analyses) {
  auto &loops = analyses.getResult<LoopAnalysis>(function);
  auto &dominators = analyses.getResult<DominatorTreeAnalysis>(function);
  auto &evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
  auto &assumptions = analyses.getResult<AssumptionAnalysis>(function);
  for (Loop *loop : SmallVector<Loop *>(loops.begin(), loops.end())) {
    simplifyLoop(loop, &dominators, &loops, &evolution, &assumptions, nullptr, false);
    formLCSSARecursively(*loop, dominators, &loops, &evolution);
  }

  bool changed = false;
  for (Loop *loop : loops.getLoopsInPreorder()) {
    if (!loop->isInnermost() || !canPeel(loop) || !loop->isRecursivelyLCSSAForm(dominators, loops) ||
        !InvariantChecks(*loop).areWorthPeeling(dominators))
      continue;
    ValueToValueMapTy copies;
    changed |= peelLoop(loop, 1, false, &loops, &evolution, dominators, &assumptions, true, copies);
  }
  analyses.clear(function, function.getName());
  return changed;
}

} // namespace jaot::ir
