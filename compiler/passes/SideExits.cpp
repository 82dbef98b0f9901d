// One rare call in a loop, behind a failed guard or to grow a buffer, may write anything, so nothing can be
// hoisted or kept in a register. HotSpot leaves such paths to its interpreter. Here they leave the loop for a
// copy of the rest of that turn, which then enters the loop anew, ahead of all that has been hoisted from it.
#include "compiler/passes/CopyRegion.h"
#include "compiler/passes/Passes.h"
#include "compiler/passes/Temperature.h"

#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace jaot::ir {
namespace {

constexpr size_t maxLoopInstructions = 1200;

bool mayWriteAnything(const Instruction &instruction) {
  const auto *call = dyn_cast<CallBase>(&instruction);
  return call && !call->onlyReadsMemory() && !call->onlyAccessesInaccessibleMemOrArgMem();
}

struct SideExits {
  BasicBlock *header;
  SmallVector<BasicBlock *> latches;
  SetVector<Edge> edges;
  BlockSet rest; // Of the turn, after those edges.
};

bool isSpoiledByRareCallsAlone(const Loop &loop, const Temperature &temperature) {
  size_t size = 0;
  bool isSpoiled = false;
  for (const BasicBlock *block : loop.blocks()) {
    size += block->size();
    bool writes = any_of(*block, mayWriteAnything);
    if (writes && !temperature.isCold(block))
      return false;
    isSpoiled |= writes;
  }
  return isSpoiled && size <= maxLoopInstructions;
}

SideExits findSideExits(const Loop &loop, const Temperature &temperature) {
  SideExits exits{loop.getHeader()};
  loop.getLoopLatches(exits.latches);
  for (BasicBlock *block : loop.blocks())
    for (BasicBlock *next : successors(block))
      if (!temperature.isCold(block) && temperature.isCold(next) && loop.contains(next)) {
        exits.edges.insert({block, next});
        exits.rest.insert(next);
      }
  for (size_t index = 0; index < exits.rest.size(); ++index)
    for (BasicBlock *next : successors(exits.rest[index]))
      if (next != exits.header && loop.contains(next))
        exits.rest.insert(next);
  return exits;
}

void leaveThrough(const SideExits &exits) {
  divertToCopy(exits.rest, exits.edges.getArrayRef());
  BlockSet entries;
  for (BasicBlock *from : predecessors(exits.header))
    if (!is_contained(exits.latches, from))
      entries.insert(from);
  SplitBlockPredecessors(exits.header, entries.getArrayRef(), "");
}

} // namespace

bool makeSideExits(Function &function) {
  DominatorTree dominators(function);
  Temperature temperature(function, dominators);
  SmallVector<Loop *> pending = to_vector(temperature.loopInfo());
  std::vector<SideExits> chosen;
  while (!pending.empty()) {
    Loop &loop = *pending.pop_back_val();
    if (temperature.isCold(loop.getHeader()) || loop.getHeader()->isLandingPad())
      continue;
    if (isSpoiledByRareCallsAlone(loop, temperature))
      chosen.push_back(findSideExits(loop, temperature));
    else
      append_range(pending, loop.getSubLoops());
  }
  for_each(chosen, leaveThrough);
  EliminateUnreachableBlocks(function);
  return !chosen.empty();
}

} // namespace jaot::ir
