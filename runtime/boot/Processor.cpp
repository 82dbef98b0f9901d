#include "runtime/boot/Processor.h"

#define _Bool bool
#include <sys/platform/x86.h>

namespace jaot {

unsigned processorLevel() {
  if (!CPU_FEATURE_ACTIVE(SSE4_2) || !CPU_FEATURE_ACTIVE(POPCNT) || !CPU_FEATURE_ACTIVE(CMPXCHG16B))
    return 1;
  if (!CPU_FEATURE_ACTIVE(AVX2) || !CPU_FEATURE_ACTIVE(BMI1) || !CPU_FEATURE_ACTIVE(BMI2) ||
      !CPU_FEATURE_ACTIVE(FMA) || !CPU_FEATURE_ACTIVE(LZCNT) || !CPU_FEATURE_ACTIVE(MOVBE))
    return 2;
  if (!CPU_FEATURE_ACTIVE(AVX512F) || !CPU_FEATURE_ACTIVE(AVX512BW) || !CPU_FEATURE_ACTIVE(AVX512DQ) ||
      !CPU_FEATURE_ACTIVE(AVX512VL))
    return 3;
  return 4;
}

uint32_t detail::findProcessorFeatures() {
  uint32_t features = 1U << 31;
  auto note = [&](ProcessorFeature feature, bool isActive) {
    features |= uint32_t{isActive} << static_cast<unsigned>(feature);
  };
  note(ProcessorFeature::Sse41, CPU_FEATURE_ACTIVE(SSE4_1));
  note(ProcessorFeature::Avx2, CPU_FEATURE_ACTIVE(AVX2));
  note(ProcessorFeature::Avx512, processorLevel() == 4);
  note(ProcessorFeature::Aes, CPU_FEATURE_ACTIVE(AES));
  note(ProcessorFeature::CarrylessMultiply, CPU_FEATURE_ACTIVE(PCLMULQDQ));
  note(ProcessorFeature::Sha, CPU_FEATURE_ACTIVE(SHA));
  processorFeatures.store(features, std::memory_order_relaxed);
  return features;
}

} // namespace jaot
