// A guarded call of `iterator()` gives either a new object of a known class or, rarely, anything. Merged, the
// two would cost the loop that follows its exact type, and the iterator its place in registers. HotSpot
// leaves the rare path to its interpreter; here it gets a copy of the code in which the merged value is live.
#include "compiler/passes/CopyRegion.h"
#include "compiler/passes/Passes.h"
#include "compiler/passes/Temperature.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace jaot::ir {
namespace {

constexpr unsigned maxCopies = 3;
constexpr size_t maxCopiedInstructions = 1500;
constexpr size_t maxShortRegion = 120;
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

/// If the phi usually gives one of a few new or constant objects: the edges that bring anything but the first
/// of those.
SetVector<Edge> otherEdges(const Unit &unit, PHINode &phi, const Temperature &temperature) {
  SetVector<Edge> others;
  unsigned usual = 0;
  for (auto [input, from] : zip_equal(phi.incoming_values(), phi.blocks())) {
    bool isCold = temperature.isCold(from);
    if (!isCold && (!(unit.asMarker(input, Marker::NewInstance) || unit.heapAddressOf(input)) ||
                    count(phi.blocks(), from) > 1 || ++usual > maxCopies))
      return {};
    if (isCold || usual > 1)
      others.insert({from, phi.getParent()});
  }
  return usual > 0 ? others : SetVector<Edge>();
}

/// Whether the objects that it merges could vanish: it is read and has its methods called, but is not kept.
bool isOnlyExamined(const Unit &unit, const Instruction &merge) {
  return all_of(merge.uses(), [&](const Use &use) {
    auto *call = dyn_cast<CallBase>(use.getUser());
    return call ? use.getOperandNo() == 0 && (unit.markerOf(call) || unit.calleeOf(*call))
                : isa<GetElementPtrInst, ICmpInst, PHINode, SelectInst>(use.getUser());
  });
}

/// A choice between a new object and a constant one, as an Optional's filter makes, becomes a merge.
void branchOnChoices(const Unit &unit, Function &function) {
  SmallVector<SelectInst *> choices;
  for (Instruction &instruction : instructions(function))
    if (auto *choice = dyn_cast<SelectInst>(&instruction);
        choice &&
        any_of(choice->operands(), [&](Value *input) { return unit.asMarker(input, Marker::NewInstance); }) &&
        any_of(choice->operands(), [&](Value *input) { return unit.heapAddressOf(input); }) &&
        isOnlyExamined(unit, *choice))
      choices.push_back(choice);
  for (SelectInst *choice : choices) {
    BasicBlock *before = choice->getParent();
    Instruction *taken = SplitBlockAndInsertIfThen(choice->getCondition(), choice->getIterator(), false);
    PHINode *merge = PHINode::Create(choice->getType(), 2, "", choice->getIterator());
    merge->addIncoming(choice->getTrueValue(), taken->getParent());
    merge->addIncoming(choice->getFalseValue(), before);
    choice->replaceAllUsesWith(merge);
    choice->eraseFromParent();
  }
}

bool splitOne(Unit &unit, Function &function) {
  DominatorTree dominators(function);
  Temperature temperature(function, dominators);
  // Last first: an inner loop is split while the outer one is still a single copy.
  for (BasicBlock &block : reverse(function)) {
    for (PHINode &phi : block.phis()) {
      SetVector<Edge> others = otherEdges(unit, phi, temperature);
      if (others.empty() || block.isLandingPad())
        continue;
      BlockSet region = liveRangeOf(phi);
      size_t size = 0;
      bool hasLoop = false;
      for (BasicBlock *member : region) {
        size += member->size();
        hasLoop |= temperature.loopDepth(member) > temperature.loopDepth(&block);
      }
      // A call on it would need a guard, and give another such merge.
      bool isReceiver = any_of(phi.uses(), [&](const Use &use) {
        auto *call = dyn_cast<CallBase>(use.getUser());
        std::optional<Callee> callee = call ? unit.calleeOf(*call) : std::nullopt;
        return callee && callee->kind == Callee::Dispatch && use.getOperandNo() == 0;
      });
      bool isNew = any_of(phi.incoming_values(),
                          [&](Value *input) { return unit.asMarker(input, Marker::NewInstance); });
      bool isShortLived = size <= maxShortRegion && isOnlyExamined(unit, phi);
      if (((isNew && (hasLoop || isShortLived)) || isReceiver) && size <= maxCopiedInstructions &&
          none_of(predecessors(&block), [&](BasicBlock *from) { return region.contains(from); })) {
        divertToCopy(region, others.getArrayRef());
        for (BasicBlock &each : function) // So that the next merge sees the objects themselves.
          if (each.getSinglePredecessor())
            FoldSingleEntryPHINodes(&each);
        return true;
      }
    }
  }
  return false;
}

} // namespace

bool splitMerges(Unit &unit, Function &function) {
  branchOnChoices(unit, function);
  bool changed = false;
  while (function.getInstructionCount() < maxFunctionInstructions && splitOne(unit, function))
    changed = true;
  return changed;
}

} // namespace jaot::ir
