// Facts of the class-file format that the format checks, the verifier and the loader share.
#pragma once

#include "runtime/classfile/ClassFile.h"

namespace jaot {

/// Marks a class that depends on the preview features of its major version.
constexpr uint16_t previewMinorVersion = UINT16_MAX;

/// Whether ldc or a bootstrap method can take such a constant (JVMS table 4.4-C).
constexpr bool isLoadable(ConstantTag tag) {
  return (tag >= ConstantTag::Integer && tag <= ConstantTag::String) ||
         (tag >= ConstantTag::MethodHandle && tag <= ConstantTag::Dynamic);
}

} // namespace jaot
