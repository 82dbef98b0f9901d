#pragma once

#include <cstdint>
#include <span>

namespace jaot {

/// After freezeHeap: the snapshot's heap, less the string literals at its end that no object refers to.
std::span<const uint8_t> frozenObjectsBeforeLiterals();

} // namespace jaot
