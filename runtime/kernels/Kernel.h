// A kernel is a C function with the arguments of a JDK method, the receiver included, that does its work
// faster.
//
// It cannot throw or allocate. Where that would be needed (a null, an index out of
// bounds, a processor without the instructions) it declines before it has changed anything, and the method's
// own bytecode runs. So a kernel never decides whether a call works, nor what it throws.
#pragma once

#include "runtime/loader/Class.h"

namespace jaot {

/// A method's int, boolean or void result, widened. One that returns a reference declines with null.
using KernelResult = jlong;
constexpr KernelResult declined = INT64_MIN;

/// `count` elements of type T from an index, in a primitive array of any narrow type; null if they are not
/// all there.
template <class T>
T *rangeOf(Array *array, jint index, jint count) {
  if (!array || (index | count) < 0)
    return nullptr;
  size_t bytes = static_cast<size_t>(array->length) << sizeShiftOf(array->klass->elementType);
  if ((static_cast<size_t>(index) + count) * sizeof(T) > bytes)
    return nullptr;
  return static_cast<PrimitiveArray<T> *>(array)->data() + index;
}

/// The same in a byte array, which saves looking at its class.
inline uint8_t *bytesOf(Array *array, jint index, jint count) {
  if (!array || (index | count) < 0 || index > array->length - count)
    return nullptr;
  return static_cast<PrimitiveArray<uint8_t> *>(array)->data() + index;
}

} // namespace jaot
