// ChaCha20 and Poly1305 (RFC 8439).
#include "runtime/kernels/Blocks.h"
#include "runtime/kernels/Kernel.h"

#include <cstring>
#include <utility>

namespace jaot {
namespace {

constexpr jint chachaBlockSize = 64;
constexpr jint wordsPerRow = 4;
/// Sets of rows that are worked on together, since each step of one waits for the last.
constexpr jint sets = 4;

/// A vector holds one row of the state for each of several consecutive blocks.
template <size_t... Lane>
[[gnu::always_inline]] inline KernelResult makeKeyStream(const uint32_t *state, uint8_t *out,
                                                         std::index_sequence<Lane...>) {
  using Rows [[gnu::vector_size(sizeof...(Lane) * sizeof(uint32_t))]] = uint32_t;
  constexpr jint blocksPerSet = sizeof...(Lane) / wordsPerRow;
  constexpr uint32_t constants[] = {0x61707865, 0x3320646E, 0x79622D32, 0x6B206574};

  Rows initial[sets][4];
  Rows rows[sets][4];
  for (jint set = 0; set < sets; ++set) {
    initial[set][0] = Rows{constants[Lane % 4]...};
    for (size_t row = 1; row < 4; ++row)
      initial[set][row] = Rows{state[wordsPerRow * row + Lane % 4]...};
    initial[set][3] += Rows{static_cast<uint32_t>(Lane % 4 == 0 ? set * blocksPerSet + Lane / 4 : 0)...};
  }
  std::memcpy(rows, initial, sizeof(rows));

  for (int round = 0; round < 10; ++round) {
#pragma GCC unroll 16
    for (int step = 0; step < 2 * sets; ++step) {
      auto &[a, b, c, d] = rows[step % sets];
      auto mix = [](Rows &sum, Rows &addend, Rows &mixed, int bits) __attribute__((always_inline)) {
        sum += addend;
        mixed ^= sum;
        mixed = mixed << bits | mixed >> (32 - bits);
      };
      mix(a, b, d, 16);
      mix(c, d, b, 12);
      mix(a, b, d, 8);
      mix(c, d, b, 7);
      // The diagonals become columns, or the reverse.
      b = step < sets ? Rows{b[Lane / 4 * 4 + (Lane + 1) % 4]...} : Rows{b[Lane / 4 * 4 + (Lane + 3) % 4]...};
      c = Rows{c[Lane ^ 2]...};
      d = step < sets ? Rows{d[Lane / 4 * 4 + (Lane + 3) % 4]...} : Rows{d[Lane / 4 * 4 + (Lane + 1) % 4]...};
    }
  }

#pragma GCC unroll 16
  for (size_t index = 0; index < size_t{sets} * 4; ++index) {
    Rows sum = rows[index / 4][index % 4] + initial[index / 4][index % 4];
    for (size_t block = 0; block < blocksPerSet; ++block)
      std::memcpy(out + (index / 4 * blocksPerSet + block) * chachaBlockSize + index % 4 * blockSize,
                  reinterpret_cast<const uint8_t *>(&sum) + block * blockSize, blockSize);
  }
  return KernelResult{sets} * blocksPerSet * chachaBlockSize;
}

[[JAOT_AVX2]] KernelResult makeKeyStreamAvx2(const uint32_t *state, uint8_t *out) {
  return makeKeyStream(state, out, std::make_index_sequence<8>());
}

[[JAOT_AVX512]] KernelResult makeKeyStreamAvx512(const uint32_t *state, uint8_t *out) {
  return makeKeyStream(state, out, std::make_index_sequence<16>());
}

using Wide = unsigned __int128;

/// The JDK's numbers modulo 2^130 - 5 have five limbs of 26 bits, which may be negative or somewhat too
/// large.
constexpr int limbCount = 5;
constexpr int limbBits = 26;
constexpr int64_t limbMask = (1 << limbBits) - 1;

/// The number low + high * 2^128. Reducing leaves it below 2^131.
struct Residue {
  Wide low;
  uint64_t high;

  void add(Wide addend) { high += __builtin_add_overflow(low, addend, &low) ? 1 : 0; }
  void reduce() { add(Wide{std::exchange(high, high & 3) >> 2} * 5); }
};

Residue fromLimbs(const int64_t *limbs) {
  // A multiple of the modulus makes every limb positive.
  constexpr int64_t multiple = 1 << 10;
  Residue residue{};
  uint64_t carry = 0;
  for (int index = 0; index < limbCount; ++index) {
    carry += limbs[index] + multiple * (index == 0 ? limbMask - 4 : limbMask);
    residue.low |= Wide{carry & limbMask} << (limbBits * index);
    residue.high = carry >> (128 - limbBits * (limbCount - 1));
    carry >>= limbBits;
  }
  residue.reduce();
  return residue;
}

void toLimbs(Residue residue, int64_t *limbs) {
  for (int index = 0; index < limbCount; ++index)
    limbs[index] = static_cast<int64_t>(residue.low >> (limbBits * index)) & limbMask;
  limbs[limbCount - 1] += static_cast<int64_t>(residue.high << (128 - limbBits * (limbCount - 1)));
}

/// The key's high word is a multiple of 4, so its part of a product that passes 2^130 folds back as 5/4 of
/// it.
[[JAOT_AVX2]] Residue authenticate(Residue sum, Wide key, const uint8_t *in, jint blocks) {
  auto keyLow = static_cast<uint64_t>(key);
  auto keyHigh = static_cast<uint64_t>(key >> 64);
  uint64_t keyFolded = keyHigh + keyHigh / 4;
  for (Wide block = 0; blocks > 0; --blocks, in += blockSize) {
    std::memcpy(&block, in, blockSize);
    sum.add(block);
    uint64_t top = sum.high + 1;
    Wide low = static_cast<uint64_t>(sum.low);
    Wide middle = sum.low >> 64;
    Wide first = low * keyLow + middle * keyFolded;
    Wide second = low * keyHigh + middle * keyLow + Wide{top * keyFolded} + (first >> 64);
    sum = {second << 64 | static_cast<uint64_t>(first), top * keyLow + static_cast<uint64_t>(second >> 64)};
    sum.reduce();
  }
  return sum;
}

} // namespace

extern "C" {

/// Returns how many bytes of key stream it made.
KernelResult jaotKernelChaCha20(Array *stateArray, Array *target) {
  const auto *state = rangeOf<uint32_t>(stateArray, 0, 16);
  uint8_t *out = bytesOf(target, 0, 16 * chachaBlockSize);
  // The JDK reckons wrongly with a batch that passes the last value of the counter.
  if (!state || !out || state[12] > UINT32_MAX - 32 || !hasFeature(Feature::Avx2))
    return declined;
  return hasFeature(Feature::Avx512) ? makeKeyStreamAvx512(state, out) : makeKeyStreamAvx2(state, out);
}

KernelResult jaotKernelPoly1305(Object *, Array *source, jint from, jint length, Array *sumArray,
                                Array *keyArray) {
  const uint8_t *in = bytesOf(source, from, length);
  auto *sum = rangeOf<int64_t>(sumArray, 0, limbCount);
  const auto *keyLimbs = rangeOf<int64_t>(keyArray, 0, limbCount);
  if (!in || !sum || !keyLimbs || length < blockSize || !hasFeature(Feature::Avx2))
    return declined;
  // The key is far below the modulus, so its limbs add up to it exactly.
  Wide key = 0;
  for (int index = 0; index < limbCount; ++index)
    key += static_cast<Wide>(keyLimbs[index]) << (limbBits * index);
  toLimbs(authenticate(fromLimbs(sum), key, in, length / blockSize), sum);
  return 0;
}

} // extern "C"

} // namespace jaot
