// Makes an executable's symbol table small, and easy to read in a profiler.
#pragma once

#include "compiler/image/Executable.h"

namespace jaot {

/// Keeps only functions, and takes the parameters off each name.
void shortenSymbols(Executable &executable);

} // namespace jaot
