// How often each block of a function runs: by its branches' weights where a profile gave some, else by a
// guess.
#pragma once

#include "compiler/frontend/Ir.h"

#include <llvm/Analysis/LoopInfo.h>

namespace jaot::ir {

class Temperature {
public:
  Temperature(Function &function, const DominatorTree &dominators);

  /// On the way to a throw, in a handler, or behind a branch that is rarely taken.
  bool isCold(const BasicBlock *block) const { return !warm.contains(block); }
  unsigned loopDepth(const BasicBlock *block) const { return loops.getLoopDepth(block); }
  const LoopInfo &loopInfo() const { return loops; }
  /// How often each block runs in one call of the function.
  DenseMap<const BasicBlock *, double> frequencies() const;

private:
  Function &function;
  LoopInfo loops;
  DenseSet<const BasicBlock *> warm;
};

} // namespace jaot::ir
