// A program's build, from its inputs to its executable.
#pragma once

#include "compiler/driver/CommandLine.h"
#include "compiler/driver/Pack.h"

namespace jaot {

/// Once in a process, since it makes the VM.
void buildProgram(const Invocation &invocation, const Pack &pack);

} // namespace jaot
