// Code that stays may call a dropped method directly. Such a method gets a stub that interprets it.
#pragma once

#include "runtime/loader/Class.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/Support/MemoryBufferRef.h>

#include <vector>

namespace jaot {

/// Clears Method::isCompiled of each, and returns those that the other functions in these archives refer to.
std::vector<Method *> dropCode(const llvm::DenseSet<Method *> &dropped,
                               llvm::ArrayRef<llvm::MemoryBufferRef> archives);

} // namespace jaot
