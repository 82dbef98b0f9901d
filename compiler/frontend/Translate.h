// From a method to LLVM IR that keeps Java's meaning.
#pragma once

#include "compiler/frontend/Unit.h"

namespace jaot::ir {

/// Fills an empty function of the method's type: from its bytecode or, for a native method, with a call to
/// its implementation.
void translateMethod(Unit &unit, Method &method, Function &function);

} // namespace jaot::ir
