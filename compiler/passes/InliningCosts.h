// Which calls are worth inlining: how often each runs, what its callee would learn, and what is left to
// spend.
#pragma once

#include "compiler/analysis/MethodTraits.h"
#include "compiler/passes/Facts.h"
#include "compiler/passes/Temperature.h"

namespace jaot::ir {

/// In bytes of bytecode: no larger than the call.
constexpr unsigned trivialSize = 12;
/// Past this, LLVM's time grows faster than the gain.
constexpr unsigned maxRootInstructions = 12'000;

/// Limits on a callee's usual size, in bytes of bytecode, by what there is to gain.
struct InliningPolicy {
  unsigned anywhere;
  unsigned specializing; // It would learn a class or a constant, or an allocation might go.
  unsigned inLoop;       // Or at any site that a profile shows to be hot.
  unsigned total;        // For all the callees of one method that are not trivial.
  bool copiesLoops = false;
};

/// The function that callees are inlined into.
struct Root {
  Method &method;
  Function &function;
  InliningPolicy policy{};
  bool isShared = false; // A callee's body, which gets only what every caller would want.
  bool isLastRound = false;
  unsigned spent = 0;
  unsigned peeledTurns = 0;
  // At the start of the round.
  unsigned instructions = 0;
  double topFrequency = 0;

  bool isFull() const { return instructions > maxRootInstructions; }
};

struct Heat {
  bool isCold;
  bool isHot;
  bool isAside;     // In JDK code, on a path that its training seldom took.
  double frequency; // In one call of the root.
};

class HeatGauge {
public:
  HeatGauge(const Root &root, const Profile &profile, const DominatorTree &dominators);
  Heat heatOf(const CallBase &call) const;

private:
  const Profile &profile;
  const MethodProfile *counts; // The root's own.
  Temperature temperature;
  DenseMap<const BasicBlock *, double> frequencies; // Empty where the depth of loops has to do.
};

struct Site {
  CallBase *call;
  Callee callee;
  Heat heat;
  size_t order;                // From the function's end.
  SmallVector<Facts, 2> facts; // By argument.
  /// For a virtual call: the object or call that its receiver is, or is loaded from. Only ever compared.
  const Value *origin = nullptr;
  bool isFromFreshObject = false;
};

bool isWorthInlining(Unit &unit, const Root &root, const Site &site, Method &callee,
                     const MethodTraits &traits);

} // namespace jaot::ir
