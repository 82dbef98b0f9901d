// What the processor can do. glibc has asked already: CPUID itself, which __builtin_cpu_supports runs before
// `main`, traps in a virtual machine at a cost that start-up would notice.
#pragma once

#include <atomic>
#include <cstdint>

namespace jaot {

/// 1 to 4, for x86-64 to x86-64-v4. Compiled code may use any instruction of the level that it was built for.
unsigned processorLevel();

enum class ProcessorFeature : uint8_t { Sse41, Avx2, Avx512, Aes, CarrylessMultiply, Sha };

namespace detail {
inline constinit std::atomic<uint32_t> processorFeatures = 0; // Zero until they are asked for.
uint32_t findProcessorFeatures();
} // namespace detail

inline bool processorHas(ProcessorFeature feature) {
  uint32_t known = detail::processorFeatures.load(std::memory_order_relaxed);
  return (known ? known : detail::findProcessorFeatures()) >> static_cast<unsigned>(feature) & 1;
}

} // namespace jaot
