// A test of whether a class is initialized orders all memory around it, so one in a loop keeps every load
// there. It is made once, before the loop. The loop tests a flag, and the rare call leaves by a side exit.
#include "compiler/frontend/Expansion.h"
#include "compiler/passes/Passes.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace jaot::ir {

bool hoistInitializationChecks(Unit &unit, Function &function) {
  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  MapVector<std::pair<BasicBlock *, Value *>, SmallVector<CallBase *, 2>> checks; // By place and class.
  for (CallBase *call : callsLastFirst(function)) {
    Loop *loop = loops.getLoopFor(call->getParent());
    if (loop && unit.asMarker(call, Marker::Initialize) && isa<Constant>(call->getArgOperand(0))) {
      BasicBlock *before = dominators.getNode(loop->getOutermostLoop()->getHeader())->getIDom()->getBlock();
      checks[{before, call->getArgOperand(0)}].push_back(call);
    }
  }

  std::vector<AllocaInst *> flags;
  Builder builder(unit);
  for (auto [before, klass] : checks.keys()) {
    builder.SetInsertPoint(before->getTerminator());
    flags.push_back(builder.frameSlots(builder.getInt1Ty()));
    builder.CreateStore(builder.isInitialized(klass), flags.back());
  }
  for (auto [flag, calls] : zip_equal(flags, checks.values())) {
    for (CallBase *call : calls) {
      Expansion check(unit, *call);
      check.rarely(check.CreateNot(check.CreateLoad(check.getInt1Ty(), flag)), [&] {
        check.call(Marker::Initialize, check.argument(0));
        check.CreateStore(check.getTrue(), flag);
      });
      check.finish(nullptr);
    }
  }
  dominators.recalculate(function);
  PromoteMemToReg(flags, dominators);
  return !flags.empty();
}

} // namespace jaot::ir
