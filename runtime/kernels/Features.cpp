#include "runtime/kernels/Features.h"

#include "runtime/boot/Processor.h"

#define _Bool bool
#include <sys/platform/x86.h>

namespace jaot::detail {

constinit std::atomic<uint32_t> features = 0;

void findFeatures() {
  bool hasAvx2 = processorLevel() >= 3;
  bool hasAvx512 = processorLevel() >= 4;
  bool hasAes = hasAvx2 && CPU_FEATURE_ACTIVE(AES) && CPU_FEATURE_ACTIVE(PCLMULQDQ);
  bool isWide = CPU_FEATURE_ACTIVE(AVX512_VBMI) && CPU_FEATURE_ACTIVE(AVX512_IFMA) &&
                CPU_FEATURE_ACTIVE(VAES) && CPU_FEATURE_ACTIVE(VPCLMULQDQ);
  auto bit = [](Feature feature, bool isPresent) {
    return uint32_t{isPresent} << static_cast<unsigned>(feature);
  };
  features = bit(Feature::Avx2, hasAvx2) | bit(Feature::Avx512, hasAvx512) | bit(Feature::Aes, hasAes) |
             bit(Feature::Sha, hasAvx2 && CPU_FEATURE_ACTIVE(SHA)) |
             bit(Feature::WideCrypto, hasAes && hasAvx512 && isWide) | bit(Feature::Count, true);
}

} // namespace jaot::detail
