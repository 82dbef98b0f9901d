#include "runtime/reflection/Attributes.h"

#include "runtime/classfile/ByteReader.h"
#include "runtime/heap/Strings.h"
#include "runtime/interpreter/Calls.h"
#include "runtime/threads/Exceptions.h"

#include <algorithm>

namespace jaot {
namespace {
constinit KnownClass classClass("java/lang/Class");
} // namespace

ByteArray *attributeBytes(const ClassFile &file, const Attributes &attributes, std::string_view name) {
  Bytes contents = attributes.find(file.pool, name);
  if (!contents.data())
    return nullptr;
  ByteArray *array = allocatePrimitiveArray<jbyte>(static_cast<jint>(contents.size()));
  std::ranges::copy(contents, array->data());
  return array;
}

String *genericSignature(const ClassFile &file, const Attributes &attributes) {
  Bytes contents = attributes.find(file.pool, "Signature");
  uint16_t index = contents.size() == sizeof(uint16_t) ? readU2(contents.data()) : 0;
  return file.pool.tag(index) == ConstantTag::Utf8 ? newString(file.pool.utf8(index)) : nullptr;
}

uint16_t checkConstant(const ConstantPool &pool, jint index, std::initializer_list<ConstantTag> tags) {
  if (index <= 0 || index >= pool.size())
    raise("java/lang/IllegalArgumentException", "Constant pool index out of bounds");
  auto checked = static_cast<uint16_t>(index);
  if (tags.size() > 0 && !std::ranges::contains(tags, pool.tag(checked)))
    raise("java/lang/IllegalArgumentException", "Wrong type at constant pool index");
  return checked;
}

std::pair<uint16_t, uint16_t> indicesOfConstant(const ConstantPool &pool, uint16_t index) {
  return {readU2(pool.entries[index] + 1), readU2(pool.entries[index] + 3)};
}

ObjectArray *newClassArray(std::span<Class *const> classes) {
  ObjectArray *array = allocateObjectArray(classClass.get(), static_cast<jint>(classes.size()));
  jint index = 0;
  for (Class *klass : classes)
    array->set(index++, klass->mirror());
  return array;
}

} // namespace jaot
