// Which of the JDK pack's methods are compiled again for a program. The pack's code was fitted to the
// receivers and branches of its training.
#pragma once

#include "compiler/analysis/Program.h"

namespace jaot {

/// With a profile, those that it shows to be hot. Without, in a small program, the busy ones that it hands
/// its comparators and lambdas to.
std::vector<Method *> choosePackMethodsToRefit(const Program &program);

} // namespace jaot
