// The objects that a collection must leave where they are.
#pragma once

#include "runtime/heap/Space.h"

#include <vector>

namespace jaot::gc {

/// Sets keptBit in whatever a thread may point at or into, and in what pinObject holds, and lists each such
/// object once. A young collection has no interest in old ones.
std::vector<Object *> pinRoots(bool isFull);

} // namespace jaot::gc
