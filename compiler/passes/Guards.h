// Guarded devirtualization: a test for each likely receiver and a direct call, with the table call behind
// them.
#pragma once

#include "compiler/analysis/Hierarchy.h"
#include "compiler/passes/Facts.h"

namespace jaot::ir {

struct Guesses {
  SmallVector<LikelyTarget, 2> targets;
  /// All the calls that a profile saw, which the targets' counts are parts of; zero for a guess without one.
  uint64_t total = 0;
};

/// At most `limit` targets, or more if a profile shows that they pay.
Guesses guessTargets(const Hierarchy &hierarchy, const Profile &profile, const CallBase &call,
                     const Callee &callee, const Facts &receiver, unsigned limit);
void guardCall(Unit &unit, CallBase &call, const Callee &callee, const Guesses &guesses);

} // namespace jaot::ir
