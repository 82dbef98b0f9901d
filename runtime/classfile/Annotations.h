// The little that the VM itself reads of annotations (JVMS 4.7.16). Java parses the rest, for reflection.
#pragma once

#include "runtime/classfile/ClassFile.h"

namespace jaot {

/// Gives the descriptor of each run-time visible annotation. Nothing has checked them, so this stops quietly
/// at the first that is malformed.
void forEachAnnotation(const ConstantPool &pool, const Attributes &attributes,
                       FunctionRef<void(std::string_view descriptor)> visit);

} // namespace jaot
