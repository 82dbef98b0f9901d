// A guess, with no profile, at how often each block of a function runs.
#pragma once

#include "compiler/frontend/Ir.h"

#include <llvm/Analysis/LoopInfo.h>

namespace jaot::ir {

class Temperature {
public:
  Temperature(Function &function, const DominatorTree &dominators);

  /// On the way to a throw, in a handler, or behind a check that rarely fails.
  bool isCold(const BasicBlock *block) const { return !warm.contains(block); }
  unsigned loopDepth(const BasicBlock *block) const { return loops.getLoopDepth(block); }

private:
  LoopInfo loops;
  DenseSet<const BasicBlock *> warm;
};

} // namespace jaot::ir
