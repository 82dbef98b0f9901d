// Cyclic redundancy checks in zlib's manner: each takes and gives a finished sum.
#pragma once

#include <cstddef>
#include <cstdint>

namespace jaot {

uint32_t updateCrc32(uint32_t sum, const void *bytes, size_t length);

} // namespace jaot
