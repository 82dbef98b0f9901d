// Which methods a program is seen to reach. This decides how hard each is optimized, never whether it is
// there.
//
// It is rapid type analysis: a virtual call reaches an override once a class that selects it is instantiated.
// The JDK pack is not searched, so whatever overrides one of its methods counts as called. Reflection is
// guessed at: a class that reached code names, by a literal or a string, is reached whole, and so is a class
// of the class path whose public constructor without arguments no code calls, as a service provider's.
#pragma once

#include "compiler/analysis/Program.h"

#include <llvm/ADT/DenseSet.h>

namespace jaot {

/// Only planned methods are searched.
llvm::DenseSet<const Method *> findReachedMethods(std::span<const PlannedMethod> planned, Class &mainClass);

} // namespace jaot
