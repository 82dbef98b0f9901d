// Guarded devirtualization: a test for each likely receiver and a direct call, with the table call behind
// them.
#pragma once

#include "compiler/analysis/Hierarchy.h"
#include "compiler/passes/Facts.h"

namespace jaot::ir {

using LikelyTargets = SmallVector<LikelyTarget, 2>;

LikelyTargets guessTargets(const Hierarchy &hierarchy, const Callee &callee, const Facts &receiver,
                           unsigned limit);
void guardCall(Unit &unit, CallBase &call, const Callee &callee, ArrayRef<LikelyTarget> targets);

} // namespace jaot::ir
