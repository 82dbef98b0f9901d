#include "compiler/passes/CopyRegion.h"

#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/SSAUpdater.h>

namespace jaot::ir {
namespace {

BasicBlock *blockOf(const Use &use) {
  auto *merge = dyn_cast<PHINode>(use.getUser());
  return merge ? merge->getIncomingBlock(use) : cast<Instruction>(use.getUser())->getParent();
}

/// A use outside the region may now follow either version of its value. So may one in the copy, which can be
/// entered after the original has run.
void repairUses(const BlockSet &region, ValueToValueMapTy &copies) {
  SmallVector<std::pair<Instruction *, SmallVector<Use *, 2>>> ambiguous;
  for (BasicBlock *block : region) {
    for (Instruction &value : *block) {
      auto *copy = cast<Instruction>(copies[&value]);
      SmallVector<Use *, 2> uses;
      for (Use &use : value.uses())
        if (!region.contains(blockOf(use)))
          uses.push_back(&use);
      for (Use &use : copy->uses())
        if (blockOf(use) != copy->getParent())
          uses.push_back(&use);
      if (!uses.empty())
        ambiguous.emplace_back(&value, std::move(uses));
    }
  }
  for (auto &[value, uses] : ambiguous) {
    auto *copy = cast<Instruction>(copies[value]);
    SSAUpdater updater;
    updater.Initialize(value->getType(), "");
    updater.AddAvailableValue(value->getParent(), value);
    updater.AddAvailableValue(copy->getParent(), copy);
    for (Use *use : uses)
      updater.RewriteUse(*use);
  }
}

} // namespace

void divertToCopy(const BlockSet &region, ArrayRef<Edge> edges) {
  ValueToValueMapTy copies;
  SmallVector<BasicBlock *> copied;
  for (BasicBlock *block : region) {
    copies[block] = copied.emplace_back(CloneBasicBlock(block, copies, "", block->getParent()));
    for (PHINode &phi : copied.back()->phis())
      phi.removeIncomingValueIf([&](unsigned index) { return !region.contains(phi.getIncomingBlock(index)); },
                                false);
  }
  remapInstructionsInBlocks(copied, copies);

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

  for (auto [from, to] : edges) {
    for (PHINode &phi : to->phis())
      while (phi.getBasicBlockIndex(from) >= 0)
        cast<PHINode>(copies[&phi])->addIncoming(phi.removeIncomingValue(from, false), from);
    from->getTerminator()->replaceSuccessorWith(to, cast<BasicBlock>(copies[to]));
  }
  repairUses(region, copies);
}

} // namespace jaot::ir
