// Puts an object file into the running program, with ORC's linker.
#pragma once

#include "runtime/jit/Compilation.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/Support/Error.h>

namespace jaot::jit {

/// Fills in what the compilation made. The object's undefined symbols are `methods`, or the runtime's.
llvm::Error linkObject(llvm::StringRef object, llvm::StringRef entryName,
                       const llvm::StringMap<CodeAddress> &methods, Compilation &compilation);

} // namespace jaot::jit
