// Calls of the runtime's kernels; see runtime/kernels/Kernel.h.
#pragma once

#include "compiler/frontend/Builder.h"

namespace jaot::ir {

struct KernelCall {
  Value *isDeclined;
  Value *result; // Null for void.
};

bool hasKernel(const Method &method);
KernelCall callKernel(Builder &builder, const Method &method, ArrayRef<Value *> arguments);

} // namespace jaot::ir
