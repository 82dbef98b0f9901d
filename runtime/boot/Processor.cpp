#include "runtime/boot/Processor.h"

// glibc has asked already. CPUID itself traps in a virtual machine, at a cost that start-up would notice.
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

} // namespace jaot
