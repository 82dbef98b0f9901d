// The objects that a collection must leave where they are.
#pragma once

#include "runtime/heap/Space.h"
#include "runtime/support/FunctionRef.h"

#include <vector>

namespace jaot::gc {

/// Sets keptBit in whatever a thread may point at or into, and in what pinObject holds, and lists each such
/// object once. A young collection has no interest in old ones.
std::vector<Object *> pinRoots(bool isFull);

/// The old and the large objects that a range of a stack may point at or into. Pins nothing.
void forEachOldTarget(const void *begin, const void *end, FunctionRef<void(Object &)> visit);

} // namespace jaot::gc
