// A guarded call of `iterator()` gives either a new object of a known class or, rarely, anything. Merged, the
// two would cost the loop that follows its exact type, and the iterator its place in registers. HotSpot
// leaves the rare path to its interpreter; here it gets a copy of the code in which the merged value is live.
#include "compiler/passes/CopyRegion.h"
#include "compiler/passes/Passes.h"
#include "compiler/passes/Temperature.h"

#include <llvm/IR/Dominators.h>

namespace jaot::ir {
namespace {

constexpr unsigned maxCopies = 3;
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
      if (((hasLoop && isNew) || isReceiver) && size <= maxCopiedInstructions &&
          none_of(predecessors(&block), [&](BasicBlock *from) { return region.contains(from); })) {
        divertToCopy(region, others.getArrayRef());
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
