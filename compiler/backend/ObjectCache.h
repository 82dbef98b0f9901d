// Object files, kept on disk under the hash of the IR that they came from.
#pragma once

#include "compiler/backend/Compile.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace llvm {
class Module;
} // namespace llvm

namespace jaot::ir {

/// The cache is only ever a short cut: an entry that is missing, damaged or cannot be written is compiled.
std::unique_ptr<llvm::MemoryBuffer>
cachedObject(const llvm::Module &module, Tier tier, const CompileOptions &options,
             llvm::function_ref<std::unique_ptr<llvm::MemoryBuffer>()> compile);

/// Drops the entries used least recently, to keep within the size limit.
void pruneObjectCache(const CompileOptions &options);

} // namespace jaot::ir
