// Just enough of the encoding of x86-64 to step over a load or a store.
#pragma once

#include <cstddef>
#include <cstdint>

namespace jaot {

/// For a valid instruction that has accessed memory by its operands. It reads no further than its end.
size_t lengthOfMemoryAccess(const uint8_t *instruction);

} // namespace jaot
