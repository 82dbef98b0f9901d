// The instruction sets that kernels choose among. The C library's answer counts, so
// GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX512F, for one, turns a path off.
#pragma once

#include <atomic>
#include <cstdint>

// Each goes before a function that only runs if hasFeature says so.
#define JAOT_AVX2 gnu::target("avx2,bmi,bmi2,popcnt")
#define JAOT_AVX512 gnu::target("avx512f,avx512bw,avx512dq,avx512vl,bmi,bmi2,lzcnt")
#define JAOT_AES gnu::target("avx2,aes,pclmul")
#define JAOT_SHA gnu::target("avx2,sha")
#define JAOT_WIDE_CRYPTO                                                                                     \
  gnu::target("avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi,avx512ifma,aes,pclmul,vaes,vpclmulqdq")

namespace jaot {

enum class Feature : uint8_t { Avx2, Avx512, Aes, Sha, WideCrypto, Count };

namespace detail {
/// A bit for each feature, and Count's once they are known.
extern constinit std::atomic<uint32_t> features;
[[gnu::cold]] void findFeatures();
} // namespace detail

inline bool hasFeature(Feature feature) {
  auto isSet = [](Feature bit) {
    return (detail::features.load(std::memory_order_relaxed) & 1U << static_cast<unsigned>(bit)) != 0;
  };
  if (isSet(feature)) [[likely]]
    return true;
  if (!isSet(Feature::Count))
    detail::findFeatures();
  return isSet(feature);
}

} // namespace jaot
