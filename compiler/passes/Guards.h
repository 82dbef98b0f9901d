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
Guesses guessTargets(const Hierarchy &hierarchy, const Profile &profile, const Unit &unit,
                     const CallBase &call, const Callee &callee, const Facts &receiver, unsigned limit);
/// The only method that a call on a class can select, where the hierarchy proves that; else null.
Method *soleTarget(const Hierarchy &hierarchy, const Callee &callee, const Facts &receiver);
void guardCall(Unit &unit, const Hierarchy &hierarchy, CallBase &call, const Callee &callee,
               const Guesses &guesses);

} // namespace jaot::ir
