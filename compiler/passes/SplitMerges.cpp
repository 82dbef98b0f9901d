// A guarded call of `iterator()` gives either a new object of a known class or, rarely, anything. Merged, the
// two would cost the loop that follows its exact type, and the iterator its place in registers. HotSpot
// leaves the rare path to its interpreter; here it gets a copy of the code in which the merged value is live.
#include "compiler/passes/CopyRegion.h"
#include "compiler/passes/Passes.h"
#include "compiler/passes/Temperature.h"

#include <llvm/IR/Dominators.h>

namespace jaot::ir {
namespace {

constexpr size_t maxCopiedInstructions = 1500;
constexpr size_t maxFunctionInstructions = 8000;

/// The blocks between a phi and its uses, its own first. Only that one is entered from outside.
BlockSet liveRangeOf(PHINode &phi) {
  BlockSet region;
  region.insert(phi.getParent());
  SmallVector<BasicBlock *> pending;
  SmallVector<Instruction *> values{&phi};
  while (!values.empty()) {
    for (Use &use : values.pop_back_val()->uses()) {
      auto *user = cast<Instruction>(use.getUser());
      auto *merge = dyn_cast<PHINode>(user);
      pending.push_back(merge ? merge->getIncomingBlock(use) : user->getParent());
      if (isa<GetElementPtrInst, AddrSpaceCastInst>(user))
        values.push_back(user);
    }
  }
  while (!pending.empty())
    if (BasicBlock *block = pending.pop_back_val(); region.insert(block))
      append_range(pending, predecessors(block));
  return region;
}

/// The predecessor that brings the rare input, if the phi merges one such with a new object.
BasicBlock *rarePredecessor(const Unit &unit, PHINode &phi, const Temperature &temperature) {
  if (!isReference(&phi) || phi.getNumIncomingValues() != 2)
    return nullptr;
  for (unsigned usual : {0, 1})
    if (unit.asMarker(phi.getIncomingValue(usual), Marker::NewInstance) &&
        !temperature.isCold(phi.getIncomingBlock(usual)) &&
        temperature.isCold(phi.getIncomingBlock(1 - usual)))
      return phi.getIncomingBlock(1 - usual);
  return nullptr;
}

bool splitOne(Unit &unit, Function &function) {
  DominatorTree dominators(function);
  Temperature temperature(function, dominators);
  // Last first: an inner loop is split while the outer one is still a single copy.
  for (BasicBlock &block : reverse(function)) {
    for (PHINode &phi : block.phis()) {
      BasicBlock *rare = block.isLandingPad() ? nullptr : rarePredecessor(unit, phi, temperature);
      if (!rare)
        continue;
      BlockSet region = liveRangeOf(phi);
      size_t size = 0;
      bool hasLoop = false;
      for (BasicBlock *member : region) {
        size += member->size();
        hasLoop |= temperature.loopDepth(member) > temperature.loopDepth(&block);
      }
      if (hasLoop && size <= maxCopiedInstructions &&
          none_of(predecessors(&block), [&](BasicBlock *from) { return region.contains(from); })) {
        divertToCopy(region, {{rare, &block}});
        return true;
      }
    }
  }
  return false;
}

} // namespace

bool splitMerges(Unit &unit, Function &function) {
  bool changed = false;
  while (function.getInstructionCount() < maxFunctionInstructions && splitOne(unit, function))
    changed = true;
  return changed;
}

} // namespace jaot::ir
