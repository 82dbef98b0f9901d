// Where compiled code may stop for the collector, and what must be visible to it there.
#include "compiler/frontend/Builder.h"
#include "compiler/passes/Facts.h"
#include "compiler/passes/Passes.h"
#include "runtime/threads/Thread.h"

#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace jaot::ir {
namespace {

constexpr unsigned shortTripCount = 4096;
constexpr unsigned maxStackCheckDepth = 4;

bool mayRecurse(const Instruction &instruction) {
  const auto *call = dyn_cast<CallBase>(&instruction);
  return call && !isa<IntrinsicInst>(call) && !call->isInlineAsm() && !call->hasFnAttr(shallowAttribute);
}

/// Whether the thread may stop at this instruction and then go on to the next.
bool mayStop(const Instruction &instruction) {
  const auto *call = dyn_cast<CallBase>(&instruction);
  return call && !call->isInlineAsm() && !call->hasFnAttr(Attribute::WillReturn);
}

/// A loop that steps through an array, or that runs briefly, ends soon enough.
bool isBounded(Loop &loop, ScalarEvolution &evolution) {
  if (!loop.isInnermost())
    return false;
  if (unsigned trips = evolution.getSmallConstantMaxTripCount(&loop); trips && trips <= shortTripCount)
    return true;
  for (BasicBlock *block : loop.blocks()) {
    for (Instruction &instruction : *block) {
      Value *address = getLoadStorePointerOperand(&instruction);
      if (!address || !isReference(address))
        continue;
      const auto *walk = dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(address));
      if (walk && walk->getLoop() == &loop &&
          !isa<SCEVCouldNotCompute>(evolution.getSymbolicMaxBackedgeTakenCount(&loop)))
        return true;
    }
  }
  return false;
}

/// An allocation on each turn empties the buffer soon, and refilling it is a safepoint.
bool allocatesEachTurn(const Unit &unit, const DominatorTree &dominators, const BasicBlock *latch,
                       const BasicBlock *header) {
  for (const DomTreeNode *node = dominators.getNode(latch); node; node = node->getIDom()) {
    if (any_of(*node->getBlock(), [&](const Instruction &instruction) {
          return unit.markerOf(&instruction) == Marker::NewInstance;
        }))
      return true;
    if (node->getBlock() == header)
      break;
  }
  return false;
}

/// Null if no call needs one. A way out that calls nothing, such as a recursion's base case, skips the check
/// and with it the setting up of a frame, provided that nothing has happened yet that an overflow would cut
/// short.
Instruction *placeStackCheck(Function &function, FunctionAnalysisManager &analyses, Tier tier) {
  if (none_of(instructions(function), mayRecurse))
    return nullptr;
  BasicBlock *place = &function.getEntryBlock();
  unsigned depth = 0;
  auto hasNoEffect = [](const Instruction &instruction) { return !instruction.mayHaveSideEffects(); };
  while (tier == Tier::Optimized && all_of(*place, hasNoEffect)) {
    auto &dominators = analyses.getResult<DominatorTreeAnalysis>(function);
    auto coversEveryCall = [&](BasicBlock *next) {
      return next->getUniquePredecessor() && all_of(function, [&](BasicBlock &block) {
               return dominators.dominates(next, &block) || none_of(block, mayRecurse);
             });
    };
    auto next = find_if(successors(place), coversEveryCall);
    if (next == succ_end(place) || place->getTerminator()->getNumSuccessors() > 2 ||
        ++depth > maxStackCheckDepth)
      break;
    place = *next;
  }
  return &*place->getFirstNonPHIOrDbgOrAlloca();
}

void insertCheck(Unit &unit, BasicBlock::iterator before, Entry entry, const DebugLoc &location) {
  Builder builder(unit);
  builder.SetInsertPoint(before);
  builder.SetCurrentDebugLocation(location);
  Value *rsp =
      MetadataAsValue::get(unit.context, MDNode::get(unit.context, MDString::get(unit.context, "rsp")));
  Value *stack = builder.CreateIntrinsic(builder.getInt64Ty(), Intrinsic::read_register, rsp);
  Value *limit =
      builder.CreateLoad(builder.getInt64Ty(), builder.threadField(offsetof(Thread, stackLimit)), true);
  builder.SetInsertPoint(
      SplitBlockAndInsertIfThen(builder.CreateICmpULE(stack, limit), before, false,
                                MDBuilder(unit.context).createBranchWeights(1, usualWeight * usualWeight)));
  builder.SetCurrentDebugLocation(location);
  builder.call(entry);
}

void useAt(BasicBlock::iterator before, Value *base) {
  IRBuilder<>(before->getParent(), before).CreateIntrinsic(Intrinsic::fake_use, {}, base);
}

void keepAliveThroughout(Loop &loop, Value *base, const DominatorTree &dominators) {
  SmallVector<BasicBlock *> exits;
  loop.getUniqueExitBlocks(exits);
  erase_if(exits, [](BasicBlock *exit) {
    return exit->isLandingPad() || isa<UnreachableInst>(exit->getTerminator());
  });
  bool isSeenAtExits = !exits.empty() && all_of(exits, [&](BasicBlock *exit) {
    return dominators.dominates(base, &*exit->getFirstInsertionPt());
  });
  if (isSeenAtExits) {
    for (BasicBlock *exit : exits)
      useAt(exit->getFirstInsertionPt(), base);
    return;
  }
  // The code generator would hoist a fake use out of the loop.
  auto *type = FunctionType::get(llvm::Type::getVoidTy(base->getContext()), base->getType(), false);
  CallInst::Create(InlineAsm::get(type, "", "r", true), base, "", loop.getHeader()->getFirstInsertionPt());
}

} // namespace

void insertSafepoints(Unit &unit, Function &function, FunctionAnalysisManager &analyses, Tier tier) {
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> backEdges;
  FindFunctionBackedges(function, backEdges);
  SetVector<BasicBlock *> polled;
  for (auto [latch, header] : backEdges) {
    if (tier == Tier::Optimized) {
      Loop *loop = analyses.getResult<LoopAnalysis>(function).getLoopFor(header);
      if (loop && loop->getHeader() == header && loop->contains(latch) &&
          (isBounded(*loop, analyses.getResult<ScalarEvolutionAnalysis>(function)) ||
           allocatesEachTurn(unit, analyses.getResult<DominatorTreeAnalysis>(function), latch, header)))
        continue;
    }
    polled.insert(const_cast<BasicBlock *>(header));
  }

  Instruction *stackCheck = placeStackCheck(function, analyses, tier);
  DebugLoc start = unit.location(function.getSubprogram(), 0);
  for (BasicBlock *header : polled) {
    const DebugLoc &near = header->getTerminator()->getDebugLoc();
    insertCheck(unit, header->getFirstInsertionPt(), Entry::Poll, near ? near : start);
  }
  if (stackCheck)
    insertCheck(unit, stackCheck->getIterator(), Entry::StackLimit, start);
}

// LLVM may compute `array + index` ahead of the bounds check, and strength reduction may keep only a pointer
// that starts before the array or ends past it. Such a pointer would not pin the array, so the array itself
// must stay live.
void keepBasesAlive(Function &function) {
  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  DenseSet<const BasicBlock *> stoppingBlocks;
  DenseSet<const Loop *> stoppingLoops;
  for (BasicBlock &block : function) {
    if (none_of(block, mayStop))
      continue;
    stoppingBlocks.insert(&block);
    for (Loop *loop = loops.getLoopFor(&block); loop; loop = loop->getParentLoop())
      stoppingLoops.insert(loop);
  }

  SetVector<std::pair<Loop *, Value *>> throughLoops;
  SmallVector<std::pair<Instruction *, Value *>> untilAccesses;
  for (Instruction &access : instructions(function)) {
    for (Value *address : access.operands()) {
      if (!isa<GetElementPtrInst>(address) || !isReference(address) || !access.mayReadOrWriteMemory())
        continue;
      Value *base = baseOf(address);
      bool isIndexed = false;
      bool isEarly = stoppingBlocks.contains(access.getParent());
      for (auto *step = cast<GetElementPtrInst>(address); step;
           step = dyn_cast<GetElementPtrInst>(step->getPointerOperand())) {
        isIndexed |= !step->hasAllConstantIndices();
        isEarly |= !step->hasAllConstantIndices() && step->getParent() != access.getParent();
      }
      if (!isIndexed || isa<Constant>(base))
        continue;

      Loop *outermost = nullptr;
      for (Loop *loop = loops.getLoopFor(access.getParent()); loop && loop->isLoopInvariant(base);
           loop = loop->getParentLoop())
        outermost = loop;
      if (outermost && stoppingLoops.contains(outermost))
        throughLoops.insert({outermost, base});
      else if (isEarly || outermost)
        untilAccesses.emplace_back(outermost ? outermost->getHeader()->getTerminator() : &access, base);
    }
  }
  for (auto [loop, base] : throughLoops)
    keepAliveThroughout(*loop, base, dominators);
  for (auto [access, base] : untilAccesses)
    useAt(access->getIterator(), base);
}

} // namespace jaot::ir
