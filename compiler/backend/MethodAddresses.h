#pragma once

#include "runtime/loader/Class.h"

#include <llvm/Support/MemoryBuffer.h>

namespace jaot {

/// A copy of the object file, with these methods in place of their numbers; see frontend/MethodNumbers.h.
std::unique_ptr<llvm::MemoryBuffer> withMethodAddresses(std::string_view object,
                                                        std::span<Method *const> numbered);

} // namespace jaot
