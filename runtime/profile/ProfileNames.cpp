#include "runtime/classfile/ClassFile.h"
#include "runtime/classfile/Opcodes.h"
#include "runtime/loader/Loading.h"
#include "runtime/profile/ProfileFormat.h"
#include "runtime/support/Concat.h"
#include "runtime/support/Hex.h"

#include <libdeflate.h>

namespace jaot {

// Indices of constants are left out, since an edit anywhere in the class renumbers them.
uint32_t outlineOf(const Method &method) {
  std::vector<uint32_t> words;
  const Code *code = method.bytecode();
  for (uint32_t offset = 0; code && offset < code->bytes.size();) {
    Instruction instruction = decodeInstruction(code->bytes, offset);
    words.insert(words.end(), {offset, static_cast<uint32_t>(instruction.opcode), instruction.target});
    offset = instruction.next;
  }
  return words.empty() ? 0 : libdeflate_crc32(0, words.data(), words.size() * sizeof(uint32_t));
}

ProfileNames::ProfileNames() {
  std::unordered_map<std::string_view, unsigned> namesakes;
  forEachClass([&](const Class &klass) {
    if (!klass.isHidden)
      return;
    std::string_view stem = klass.name.view().substr(0, klass.name.view().rfind('+'));
    hidden[&klass] = concat(stem, '.', namesakes[stem]++);
  });
}

std::string ProfileNames::nameOf(const Class &klass) const {
  if (klass.isHidden)
    return hidden.at(&klass);
  if (klass.inStore || klass.isArray() || klass.isPrimitive())
    return std::string(klass.name.view());
  Bytes bytes = klass.file().bytes;
  return concat(klass.name, '.', toHex(libdeflate_crc32(0, bytes.data(), bytes.size()), 8));
}

MethodKey ProfileNames::keyOf(const Method &method) const {
  return {nameOf(*method.holder), std::string(method.name.view()), std::string(method.descriptor.view()),
          outlineOf(method)};
}

} // namespace jaot
