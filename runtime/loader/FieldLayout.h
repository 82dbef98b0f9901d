// Where fields lie in instances, and in the arrays that hold static ones.
#pragma once

#include "runtime/loader/Class.h"

namespace jaot {

/// Sets each field's offset, and the class's instanceSize and referenceRuns. Its superclass is laid out.
void layOutFields(Class &klass);

} // namespace jaot
