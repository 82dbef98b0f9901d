// Runs the code generator for the pack and for programs alike, with the user's cache and a progress display.
#pragma once

#include "compiler/backend/Compile.h"

#include <llvm/Support/MemoryBuffer.h>

namespace jaot {

/// The sum of these files' counts.
RecordedProfile readProfiles(std::span<const std::string> paths);

using Buffers = std::vector<std::unique_ptr<llvm::MemoryBuffer>>;

Buffers compileMethods(const Program &program, CompileOptions options);

/// A thousand units would need a thousand open files; an archive needs one.
std::unique_ptr<llvm::MemoryBuffer> archiveOf(const Buffers &objects);

} // namespace jaot
