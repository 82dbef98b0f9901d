// How often each block of a function runs: by its branches' weights where a profile gave some, else by a
// guess.
#pragma once

#include "compiler/analysis/Program.h"
#include "compiler/frontend/Ir.h"

#include <llvm/Analysis/LoopInfo.h>

namespace jaot::ir {

/// On a function of a large program that is not known to be hot. Its code is not copied, and without a loop
/// it gets few passes: most are like that, and the others would gain them little for twice the time.
constexpr const char *bulkAttribute = "jaot.bulk";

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

/// The allocations and interface calls that go through a shared stub, which is a little slower and a fifth of
/// the size: those of the quick tier, cold ones, and in bulk code the allocations outside loops.
class CompactCalls {
public:
  enum Kind : uint8_t { Allocations, InterfaceCalls };

  CompactCalls(Kind kind, Function &function, Tier tier);
  bool contains(const CallBase *call) const { return !expanded.contains(call); }

private:
  DenseSet<const Instruction *> expanded;
};

} // namespace jaot::ir
