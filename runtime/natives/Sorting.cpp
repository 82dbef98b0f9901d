// The native that DualPivotQuicksortPatch.java adds.
#include "runtime/kernels/Sorting.h"

#include "runtime/natives/io/SystemCalls.h"

namespace jaot {
namespace {

bool sortRange(Array *array, jint from, jint end) {
  constexpr jint longEnoughToDelaySafepoints = 16 << 10;
  auto sort = [&, element = array->klass->elementType] { return sortInVectors(*array, element, from, end); };
  return end - from < longEnoughToDelaySafepoints ? sort() : blocking(sort);
}

} // namespace

JAOT_NATIVES("java/util/DualPivotQuicksort", native<sortRange>("sortInVectors"));

} // namespace jaot
