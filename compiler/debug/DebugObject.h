// What -g adds to an executable besides the DWARF of its code.
#pragma once

#include "compiler/backend/Compile.h"

namespace jaot::debug {

/// An object file with the types of ClassTypes.h and the pack's script for gdb. It follows compileProgram.
std::unique_ptr<llvm::MemoryBuffer> writeDebugObject(const std::string &packFolder,
                                                     const CompileOptions &options);

} // namespace jaot::debug
