// BigInteger's products. Its magnitudes are ints, most significant first; 64-bit limbs need a quarter of the
// multiplications, which pays for converting.
#include "runtime/kernels/Features.h"
#include "runtime/kernels/Kernel.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <immintrin.h>

namespace jaot {
namespace {

using Limb = uint64_t;
using Wide = unsigned __int128;

/// The buffers lie in the slack below the stack's limit, which may be a virtual thread's.
constexpr jint maxInts = 512;
constexpr size_t maxLimbs = maxInts / 2;

size_t toLimbs(const uint32_t *ints, jint count, Limb *limbs) {
  size_t size = 0;
  for (; count >= 2; count -= 2)
    limbs[size++] = Limb{ints[count - 2]} << 32 | ints[count - 1];
  if (count)
    limbs[size++] = ints[0];
  return size;
}

void toInts(const Limb *limbs, uint32_t *ints, jint count) {
  for (; count >= 2; count -= 2, ++limbs) {
    ints[count - 1] = static_cast<uint32_t>(*limbs);
    ints[count - 2] = static_cast<uint32_t>(*limbs >> 32);
  }
  if (count)
    ints[0] = static_cast<uint32_t>(*limbs);
}

/// One column of a product at a time, in three words: no carry has to travel along a row.
struct Column {
  Wide low = 0;
  Limb high = 0;

  void add(Limb left, Limb right) { high += __builtin_add_overflow(low, Wide{left} * right, &low) ? 1 : 0; }

  /// Adds left[i] * right[index - i] for each i in a range.
  void addDiagonal(const Limb *left, const Limb *right, size_t index, size_t begin, size_t end) {
#pragma GCC unroll 2
    for (size_t i = begin; i < end; ++i)
      add(left[i], right[index - i]);
  }

  /// The same for a square's whole diagonal, on which each product but the middle one comes twice.
  void addSquareDiagonal(const Limb *limbs, size_t index, size_t begin) {
    Column half;
    half.addDiagonal(limbs, limbs, index, begin, (index + 1) / 2);
    high += (half.high << 1 | static_cast<Limb>(half.low >> 127)) +
            (__builtin_add_overflow(low, half.low << 1, &low) ? 1 : 0);
    if (index % 2 == 0)
      add(limbs[index / 2], limbs[index / 2]);
  }

  /// The diagonal of a product whose factors both have this size, and may be the same.
  void addProduct(const Limb *left, const Limb *right, size_t index, size_t size) {
    size_t begin = index < size ? 0 : index - size + 1;
    if (left == right)
      addSquareDiagonal(left, index, begin);
    else
      addDiagonal(left, right, index, begin, std::min(index + 1, size));
  }

  Limb shiftOut() {
    auto word = static_cast<Limb>(low);
    low = Wide{high} << 64 | low >> 64;
    high = 0;
    return word;
  }
};

/// a * b / 2^(64 * size) modulo n, with `inverse` = -1/n modulo 2^64. The result may still be n or more.
bool montgomery(const Limb *a, const Limb *b, const Limb *n, Limb inverse, size_t size, Limb *result) {
  Column column;
  for (size_t index = 0; index < size; ++index) {
    column.addProduct(a, b, index, size);
    column.addDiagonal(result, n, index, 0, index);
    result[index] = static_cast<Limb>(column.low) * inverse;
    column.add(result[index], n[0]);
    column.shiftOut();
  }
  for (size_t index = size; index < 2 * size; ++index) {
    column.addProduct(a, b, index, size);
    column.addDiagonal(result, n, index, index - size + 1, size);
    result[index - size] = column.shiftOut();
  }
  return column.low != 0;
}

// AVX-512 multiplies digits of 52 bits, and its lanes have room to gather carries until the end.
constexpr size_t digitBits = 52;
constexpr Limb digitMask = (Limb{1} << digitBits) - 1;
constexpr size_t digitsPerVector = 8;

size_t digitCountOf(size_t limbCount) { return (limbCount * 64 + digitBits - 1) / digitBits; }

/// The 52 bits from a position, which may lie outside the number.
Limb digitAt(const Limb *limbs, size_t size, ptrdiff_t position) {
  auto limbAt = [&](ptrdiff_t index) { return static_cast<size_t>(index) < size ? limbs[index] : 0; };
  return static_cast<Limb>((Wide{limbAt((position >> 6) + 1)} << 64 | limbAt(position >> 6)) >>
                           (position & 63)) &
         digitMask;
}

/// As montgomery. Whole digits divide by a little too much, so b is shifted left by as much.
template <size_t Vectors>
[[JAOT_WIDE_CRYPTO]] bool montgomeryWide(const Limb *a, const Limb *b, const Limb *n, Limb inverse,
                                         size_t size, Limb *result) {
  __m512i factor[Vectors];
  __m512i modulus[Vectors];
  __m512i sum[Vectors + 1] = {};
  for (size_t index = 0; index < Vectors; ++index) {
    __m512i positions = (__m512i{0, 1, 2, 3, 4, 5, 6, 7} + static_cast<int64_t>(index * digitsPerVector)) *
                        int64_t{digitBits};
    size_t first = index * digitsPerVector * digitBits / 64;
    auto present = static_cast<__mmask8>(first < size ? (1U << std::min<size_t>(size - first, 8)) - 1 : 0);
    __m512i lower = (positions >> 6) - static_cast<int64_t>(first);
    for (auto [limbs, digits] : {std::pair(a, factor), std::pair(n, modulus)}) {
      __m512i source = _mm512_maskz_loadu_epi64(present, limbs + first);
      digits[index] = _mm512_srlv_epi64(_mm512_permutexvar_epi64(lower, source), positions & 63) |
                      _mm512_sllv_epi64(_mm512_permutexvar_epi64(lower + 1, source), 64 - (positions & 63));
    }
  }

  size_t digitCount = digitCountOf(size);
  auto position = static_cast<ptrdiff_t>(size * 64 - digitCount * digitBits);
  __m512i zero{};
  __m512i inverses = _mm512_set1_epi64(static_cast<int64_t>(inverse));
  for (size_t step = 0; step < digitCount; ++step, position += digitBits) {
    __m512i digit = _mm512_set1_epi64(static_cast<int64_t>(digitAt(b, size, position)));
    sum[0] += _mm512_madd52lo_epu64(zero, factor[0], digit);
    __m512i quotient = _mm512_madd52lo_epu64(zero, _mm512_permutexvar_epi64(zero, sum[0]), inverses);
    for (size_t index = 0; index < Vectors; ++index)
      sum[index] =
          _mm512_madd52lo_epu64(index == 0 ? sum[0] : _mm512_madd52lo_epu64(sum[index], factor[index], digit),
                                modulus[index], quotient);
    __m512i carry = _mm512_maskz_srli_epi64(1, sum[0], digitBits);
    for (size_t index = 0; index < Vectors; ++index) {
      __m512i highs =
          _mm512_madd52hi_epu64(_mm512_madd52hi_epu64(zero, factor[index], digit), modulus[index], quotient);
      sum[index] = _mm512_alignr_epi64(sum[index + 1], sum[index], 1) + (index == 0 ? highs + carry : highs);
    }
  }

  Limb digits[Vectors * digitsPerVector];
  std::memcpy(digits, sum, sizeof(digits));
  Wide pending = 0;
  size_t next = 0;
  for (size_t index = 0; index < size; ++index, pending >>= 64) {
    for (; next < digitCount && next * digitBits < (index + 1) * 64; ++next)
      pending += Wide{digits[next]} << (next * digitBits - index * 64);
    result[index] = static_cast<Limb>(pending);
  }
  return pending != 0;
}

/// The wide ones hold moduli of up to 1,024, 2,048 and 4,096 bits.
auto chooseMontgomery(size_t size) {
  size_t vectors = (digitCountOf(size) + digitsPerVector - 1) / digitsPerVector;
  if (vectors < 2 || vectors > 10 || !hasFeature(Feature::WideCrypto))
    return montgomery;
  return vectors <= 3 ? montgomeryWide<3> : vectors <= 5 ? montgomeryWide<5> : montgomeryWide<10>;
}

bool isBelow(const Limb *left, const Limb *right, size_t size) {
  while (size-- > 0)
    if (left[size] != right[size])
      return left[size] < right[size];
  return false;
}

/// Returns the borrow.
bool subtract(Limb *left, const Limb *right, size_t size) {
  unsigned long borrow = 0;
  for (size_t index = 0; index < size; ++index)
    left[index] = __builtin_subcl(left[index], right[index], borrow, &borrow);
  return borrow != 0;
}

} // namespace

extern "C" {

Array *jaotKernelBigMultiply(Array *left, jint leftLength, Array *right, jint rightLength, Array *product) {
  const auto *x = rangeOf<uint32_t>(left, 0, leftLength);
  const auto *y = rangeOf<uint32_t>(right, 0, rightLength);
  if (!x || !y || std::min(leftLength, rightLength) < 2 || std::max(leftLength, rightLength) > maxInts)
    return nullptr;
  auto *z = rangeOf<uint32_t>(product, 0, leftLength + rightLength);
  if (!z)
    return nullptr;

  Limb a[maxLimbs];
  Limb b[maxLimbs];
  Limb result[2 * maxLimbs];
  size_t aSize = toLimbs(x, leftLength, a);
  size_t bSize = toLimbs(y, rightLength, b);
  Column column;
  for (size_t index = 0; index < aSize + bSize; ++index) {
    column.addDiagonal(a, b, index, index < bSize ? 0 : index - bSize + 1, std::min(index + 1, aSize));
    result[index] = column.shiftOut();
  }
  toInts(result, z, leftLength + rightLength);
  return product;
}

Array *jaotKernelBigSquare(Array *value, jint length, Array *product, jint productLength) {
  return productLength == 2 * jlong{length} ? jaotKernelBigMultiply(value, length, value, length, product)
                                            : nullptr;
}

Array *jaotKernelMontgomeryMultiply(Array *left, Array *right, Array *modulus, jint length, jlong inverse,
                                    Array *product) {
  const auto *x = rangeOf<uint32_t>(left, 0, length);
  const auto *y = rangeOf<uint32_t>(right, 0, length);
  const auto *m = rangeOf<uint32_t>(modulus, 0, length);
  auto *z = rangeOf<uint32_t>(product, 0, length);
  if (!x || !y || !m || !z || length == 0 || length % 2 != 0 || length > maxInts)
    return nullptr;

  Limb a[maxLimbs];
  Limb b[maxLimbs];
  Limb n[maxLimbs];
  Limb result[maxLimbs];
  size_t size = toLimbs(x, length, a);
  if (y != x)
    toLimbs(y, length, b);
  toLimbs(m, length, n);
  bool overflows = chooseMontgomery(size)(a, y == x ? a : b, n, inverse, size, result);
  while (overflows || !isBelow(result, n, size))
    overflows &= !subtract(result, n, size);
  toInts(result, z, length);
  return product;
}

Array *jaotKernelMontgomerySquare(Array *value, Array *modulus, jint length, jlong inverse, Array *product) {
  return jaotKernelMontgomeryMultiply(value, value, modulus, length, inverse, product);
}

/// The step of long division: takes factor * multiplier from the ints after `offset`, and returns the borrow.
KernelResult jaotKernelBigMultiplySubtract(Object *, Array *remainder, Array *factor, jint multiplier,
                                           jint length, jint offset) {
  auto *target = offset < INT32_MAX ? rangeOf<uint32_t>(remainder, offset + 1, length) : nullptr;
  const auto *source = rangeOf<uint32_t>(factor, 0, length);
  if (!target || !source || remainder == factor)
    return declined;
  auto limbAt = [](const uint32_t *ints) {
    Limb swapped = 0;
    std::memcpy(&swapped, ints, sizeof(swapped));
    return std::rotl(swapped, 32);
  };
  Limb scale = static_cast<uint32_t>(multiplier);
  Limb borrow = 0;
  for (; length >= 2; length -= 2) {
    Wide product = Wide{limbAt(source + length - 2)} * scale;
    Limb difference = 0;
    Limb next =
        static_cast<Limb>(product >> 64) +
        (__builtin_sub_overflow(limbAt(target + length - 2), static_cast<Limb>(product), &difference) ? 1
                                                                                                      : 0);
    borrow = next + (__builtin_sub_overflow(difference, borrow, &difference) ? 1 : 0);
    difference = std::rotl(difference, 32);
    std::memcpy(target + length - 2, &difference, sizeof(difference));
  }
  if (length == 1) {
    Limb product = source[0] * scale + borrow;
    borrow =
        (product >> 32) + (__builtin_sub_overflow(target[0], static_cast<uint32_t>(product), target) ? 1 : 0);
  }
  return static_cast<jint>(borrow);
}

} // extern "C"

} // namespace jaot
