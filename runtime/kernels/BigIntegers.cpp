// BigInteger's products. Its magnitudes are ints, most significant first; 64-bit limbs need a quarter of the
// multiplications, which pays for converting.
#include "runtime/kernels/Kernel.h"

#include <algorithm>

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
#pragma clang loop unroll_count(2)
    for (size_t i = begin; i < end; ++i)
      add(left[i], right[index - i]);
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
    column.addDiagonal(a, b, index, 0, index + 1);
    column.addDiagonal(result, n, index, 0, index);
    result[index] = static_cast<Limb>(column.low) * inverse;
    column.add(result[index], n[0]);
    column.shiftOut();
  }
  for (size_t index = size; index < 2 * size; ++index) {
    column.addDiagonal(a, b, index, index - size + 1, size);
    column.addDiagonal(result, n, index, index - size + 1, size);
    result[index - size] = column.shiftOut();
  }
  return column.low != 0;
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
  toLimbs(y, length, b);
  toLimbs(m, length, n);
  bool overflows = montgomery(a, b, n, inverse, size, result);
  while (overflows || !isBelow(result, n, size))
    overflows &= !subtract(result, n, size);
  toInts(result, z, length);
  return product;
}

Array *jaotKernelMontgomerySquare(Array *value, Array *modulus, jint length, jlong inverse, Array *product) {
  return jaotKernelMontgomeryMultiply(value, value, modulus, length, inverse, product);
}

} // extern "C"

} // namespace jaot
