// A loop that follows a chain of objects made in the same function runs a few turns, each on an object whose
// class and fields are known. Peeling those turns shows them, and then most often that the loop has ended.
#include "compiler/passes/CopyRegion.h"
#include "compiler/passes/Facts.h"
#include "compiler/passes/Passes.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace jaot::ir {
namespace {

constexpr size_t maxWalkInstructions = 150;

/// As in `for (p = fresh; ...; p = p.next)`.
bool walksFromFreshObject(Unit &unit, const Loop &loop, PHINode &phi) {
  if (!unit.asMarker(stripNarrowing(phi.getIncomingValueForBlock(loop.getLoopPredecessor())),
                     Marker::NewInstance))
    return false;
  auto *next = dyn_cast<LoadInst>(stripNarrowing(phi.getIncomingValueForBlock(loop.getLoopLatch())));
  return next && stripNarrowing(baseOf(next->getPointerOperand())) == &phi;
}

bool isShortWalk(Unit &unit, const Loop &loop) {
  size_t size = 0;
  for (const BasicBlock *block : loop.blocks())
    size += block->size();
  return loop.isInnermost() && size <= maxWalkInstructions && loop.getLoopPredecessor() &&
         loop.getLoopLatch() && !loop.getHeader()->isLandingPad() &&
         any_of(loop.getHeader()->phis(),
                [&](PHINode &phi) { return walksFromFreshObject(unit, loop, phi); });
}

} // namespace

bool peelWalks(Unit &unit, Function &function) {
  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  for (Loop *loop : loops.getLoopsInPreorder()) {
    if (!isShortWalk(unit, *loop))
      continue;
    BlockSet turn(loop->block_begin(), loop->block_end());
    Edge entry{loop->getLoopPredecessor(), loop->getHeader()};
    // With the way back outside the region, the copy goes on to the original.
    SplitBlockPredecessors(loop->getHeader(), loop->getLoopLatch(), "");
    divertToCopy(turn, entry);
    return true;
  }
  return false;
}

} // namespace jaot::ir
