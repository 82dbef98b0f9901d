// The LocalVariableTable attribute (JVMS 4.7.13), which `javac -g` writes.
#pragma once

#include "runtime/classfile/ByteReader.h"

namespace jaot {

struct LocalVariable {
  uint32_t start;
  uint32_t end; // Past the last instruction that has it in scope.
  unsigned slot;
  std::string_view name;
  std::string_view descriptor;
};

inline std::vector<LocalVariable> localVariablesOf(const Code &code, const ConstantPool &pool) {
  std::vector<LocalVariable> variables;
  code.attributes.forEach(pool, [&](std::string_view name, Bytes contents) {
    if (name != "LocalVariableTable")
      return;
    for (ByteReader reader(contents.subspan(2)); !reader.atEnd();) {
      LocalVariable &variable = variables.emplace_back();
      variable.start = reader.u2();
      variable.end = variable.start + reader.u2();
      variable.name = pool.utf8(reader.u2());
      variable.descriptor = pool.utf8(reader.u2());
      variable.slot = reader.u2();
    }
  });
  return variables;
}

} // namespace jaot
