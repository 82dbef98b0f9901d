// Takes any bytes through the reader, the verifier, and the accessors that trust their verdict.
#pragma once

#include "runtime/classfile/Annotations.h"
#include "runtime/classfile/StackEffects.h"
#include "runtime/verifier/Verifier.h"

namespace jaot {

/// Answers that are arbitrary, but mostly let the verifier go on.
class MadeUpHierarchy final : public ClassHierarchy {
public:
  bool isInterface(std::string_view name) override { return name.size() % 4 == 0; }
  bool isSubclass(std::string_view name, std::string_view) override { return !name.ends_with('x'); }
  bool isProtectedElsewhere(std::string_view, std::string_view name, std::string_view) override {
    return name == "clone";
  }
};

enum class Verdict : uint8_t { Malformed, Unverifiable, Accepted };

inline void readAsTheVmDoes(const ClassFile &file) {
  file.sourceFile();
  for (const InnerClass &entry : file.innerClasses())
    file.pool.text(entry.inner);
  for (uint16_t index : file.classList("NestMembers"))
    file.pool.text(index);
  for (const MethodInfo &method : file.methods) {
    forEachAnnotation(file.pool, method.attributes, [](std::string_view) {});
    method.code.lineAt(file.pool, 0);
    for (uint32_t offset = 0; offset < method.code.bytes.size();) {
      Instruction instruction = decodeInstruction(method.code.bytes, offset);
      if (!isBetween(instruction.opcode, Opcode::Pop, Opcode::Swap)) {
        poppedSlots(instruction, file.pool);
        pushedType(instruction, file.pool);
      }
      offset = instruction.next;
    }
  }
}

inline Verdict exerciseClassFile(Bytes bytes) {
  std::unique_ptr<ClassFile> file;
  try {
    file = parseClassFile({bytes.begin(), bytes.end()});
    MadeUpHierarchy hierarchy;
    verifyClass(*file, hierarchy);
  } catch (const ClassFormatFailure &) {
    return file ? Verdict::Unverifiable : Verdict::Malformed;
  }
  readAsTheVmDoes(*file);
  return Verdict::Accepted;
}

} // namespace jaot
