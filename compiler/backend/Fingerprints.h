// Hashes of what the stages that read the VM can see there. They let a unit be found in the cache with no IR
// made at all, for as long as an edit stays within the bodies of methods.
#pragma once

#include "compiler/analysis/Hierarchy.h"
#include "compiler/backend/Compile.h"

#include <llvm/ADT/ArrayRef.h>

namespace jaot {

/// All but the methods' instructions and the string literals: classes, objects, guesses and options.
std::string fingerprintOfWorld(const Program &program, const Hierarchy &hierarchy,
                               const CompileOptions &options);

/// Their instructions, and what each has been resolved to.
std::string fingerprintOfMethods(llvm::ArrayRef<Compact<Method>> methods);

} // namespace jaot
