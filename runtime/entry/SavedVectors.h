#pragma once

#include <cstdint>

namespace jaot {

// Components of the processor's state, as xsave numbers them.
constexpr uint32_t avxState = 0x06;
constexpr uint32_t avx512State = 0xE0;

/// What the stubs keep for compiled code. AVX-512's part is two thirds of it, and only some programs need
/// that.
extern "C" constinit uint32_t jaotSavedVectors;

} // namespace jaot
