// A guarded call of `iterator()` gives either a new object of a known class or, rarely, anything. Merged, the
// two would cost the loop that follows its exact type, and the iterator its place in registers. HotSpot
// leaves the rare path to its interpreter; here it gets a copy of the code in which the merged value is live.
#include "compiler/passes/Passes.h"
#include "compiler/passes/Temperature.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/SSAUpdater.h>

namespace jaot::ir {
namespace {

constexpr size_t maxCopiedInstructions = 1500;
constexpr size_t maxFunctionInstructions = 8000;

using Region = SetVector<BasicBlock *>;

/// The blocks between a phi and its uses, its own first. Only that one is entered from outside.
Region liveRangeOf(PHINode &phi) {
  Region region;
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

/// Makes values of the region reach their uses outside it from either copy.
void repairUses(const Region &region, ValueToValueMapTy &copies) {
  SmallVector<std::pair<Instruction *, SmallVector<Use *, 2>>> leaving;
  for (BasicBlock *block : region) {
    for (Instruction &value : *block) {
      SmallVector<Use *, 2> outside;
      for (Use &use : value.uses()) {
        auto *merge = dyn_cast<PHINode>(use.getUser());
        if (!region.contains(merge ? merge->getIncomingBlock(use)
                                   : cast<Instruction>(use.getUser())->getParent()))
          outside.push_back(&use);
      }
      if (!outside.empty())
        leaving.emplace_back(&value, std::move(outside));
    }
  }
  for (auto &[value, outside] : leaving) {
    auto *copy = cast<Instruction>(copies[value]);
    SSAUpdater updater;
    updater.Initialize(value->getType(), "");
    updater.AddAvailableValue(value->getParent(), value);
    updater.AddAvailableValue(copy->getParent(), copy);
    for (Use *use : outside)
      updater.RewriteUse(*use);
  }
}

/// Sends the edge from `rare` to a copy of the region.
void copyFor(BasicBlock *rare, const Region &region) {
  BasicBlock *head = region.front();
  ValueToValueMapTy copies;
  SmallVector<BasicBlock *> copied;
  for (BasicBlock *block : region)
    copies[block] = copied.emplace_back(CloneBasicBlock(block, copies, "", head->getParent()));

  for (PHINode &phi : head->phis()) {
    auto *copy = cast<PHINode>(copies[&phi]);
    copy->removeIncomingValueIf([](unsigned) { return true; }, false);
  }
  remapInstructionsInBlocks(copied, copies);
  for (PHINode &phi : head->phis())
    cast<PHINode>(copies[&phi])->addIncoming(phi.removeIncomingValue(rare, false), rare);
  rare->getTerminator()->replaceSuccessorWith(head, copied.front());

  for (auto [block, copy] : zip_equal(region, copied)) {
    for (BasicBlock *exit : successors(block)) {
      if (region.contains(exit))
        continue;
      for (PHINode &phi : exit->phis()) {
        Value *input = phi.getIncomingValueForBlock(block);
        Value *copiedInput = copies.lookup(input);
        phi.addIncoming(copiedInput ? copiedInput : input, copy);
      }
    }
  }
  repairUses(region, copies);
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
      Region region = liveRangeOf(phi);
      size_t size = 0;
      bool hasLoop = false;
      for (BasicBlock *member : region) {
        size += member->size();
        hasLoop |= temperature.loopDepth(member) > temperature.loopDepth(&block);
      }
      if (hasLoop && size <= maxCopiedInstructions &&
          none_of(predecessors(&block), [&](BasicBlock *from) { return region.contains(from); })) {
        copyFor(rare, region);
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
