// From verified bytecode to ops. Translation resolves nothing, runs no Java and is never a safepoint.
#pragma once

#include "runtime/interpreter/Routine.h"

namespace jaot::interpreter {

std::unique_ptr<Routine> translateMethod(Method &method);
/// Adds the code that a label leads to, as far as it is not translated yet.
void translateFrom(Routine &routine, uint32_t bytecodeIndex, uint32_t stackDepth);
/// See routineOfInstruction.
std::unique_ptr<Routine> translateInstruction(Method &method, uint32_t bytecodeIndex);

} // namespace jaot::interpreter
