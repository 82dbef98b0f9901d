#pragma once

#include "compiler/frontend/Ir.h"

#include <llvm/ADT/SetVector.h>

namespace jaot::ir {

using BlockSet = SetVector<BasicBlock *>;
using Edge = std::pair<BasicBlock *, BasicBlock *>;

/// Copies the region and sends these edges, which lead into it, to the copy. The copy leaves to the same
/// blocks as the original.
void divertToCopy(const BlockSet &region, ArrayRef<Edge> edges);

} // namespace jaot::ir
