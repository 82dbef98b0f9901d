// The collector's view of handles.
//
// Their slots lie in chunks that are each one card, and the ordinary barrier marks it. So a young collection
// reads only the chunks that changed, and no collection reads a snapshot chunk that this process never wrote.
#pragma once

#include "runtime/heap/Handle.h"
#include "runtime/heap/Space.h"

#include <span>

namespace jaot::gc {

struct alignas(cardSize) HandleChunk {
  HandleKind kind;
  Ref slots[cardSize / sizeof(Ref) - 1]; // A free one is null.
};
static_assert(sizeof(HandleChunk) == cardSize);

/// In the order of their first change. The others refer to the snapshot alone.
std::span<HandleChunk *const> changedHandleChunks();

} // namespace jaot::gc
