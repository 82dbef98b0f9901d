#pragma once

#include "runtime/kernels/Kernel.h"

namespace jaot {

/// Sorts a range of ints, longs, or floats or doubles that has no NaN. Returns false, with nothing changed,
/// for another type or an old processor. It touches nothing but the elements, so a safe thread may call it.
bool sortInVectors(Array &array, Type element, jint from, jint end);

} // namespace jaot
