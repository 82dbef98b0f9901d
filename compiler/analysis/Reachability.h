// Which methods a program is seen to reach. This decides how hard each is optimized, never whether it is
// there.
//
// The JDK pack is not searched, so whatever overrides one of its methods counts as called. An initializer
// that ran at build time is searched all the same, for what it left in the snapshot. Reflection is guessed
// at: a class that reached code names, by a literal or a string, is reached whole, and so is a class of the
// class path whose public constructor without arguments no code calls, as a service provider's.
#pragma once

#include "compiler/analysis/Program.h"

#include <llvm/ADT/DenseSet.h>

namespace jaot {

/// Only planned methods are searched.
llvm::DenseSet<const Method *> findReachedMethods(std::span<const PlannedMethod> planned, Class &mainClass);

} // namespace jaot
