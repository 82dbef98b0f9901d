#include "runtime/reflection/Attributes.h"

#include "runtime/heap/Strings.h"
#include "runtime/interpreter/Calls.h"

#include <algorithm>

namespace jaot {
namespace {
constinit KnownClass classClass("java/lang/Class");
} // namespace

uint8_t AttributeReader::u1() {
  if (rest.empty())
    return 0;
  uint8_t byte = rest.front();
  rest = rest.subspan(1);
  return byte;
}

uint16_t AttributeReader::u2() {
  unsigned high = u1();
  return static_cast<uint16_t>(high << 8 | u1());
}

Attributes AttributeReader::attributes() {
  Bytes start = rest;
  for (unsigned count = u2(); count > 0; --count) {
    u2(); // The name.
    size_t length = size_t{u2()} << 16;
    length |= u2();
    rest = rest.subspan(std::min(length, rest.size()));
  }
  return {start.first(start.size() - rest.size())};
}

ByteArray *attributeBytes(const ClassFile &file, const Attributes &attributes, std::string_view name) {
  Bytes contents = attributes.find(file.pool, name);
  if (!contents.data())
    return nullptr;
  ByteArray *array = allocatePrimitiveArray<jbyte>(static_cast<jint>(contents.size()));
  std::ranges::copy(contents, array->data());
  return array;
}

String *genericSignature(const ClassFile &file, const Attributes &attributes) {
  uint16_t index = AttributeReader(attributes.find(file.pool, "Signature")).u2();
  return file.pool.tag(index) == ConstantTag::Utf8 ? newString(file.pool.utf8(index)) : nullptr;
}

std::vector<uint16_t> indexList(Bytes contents) {
  AttributeReader reader(contents);
  std::vector<uint16_t> indices(reader.u2());
  for (uint16_t &index : indices)
    index = reader.u2();
  return indices;
}

ObjectArray *resolveClasses(Class &from, std::span<const uint16_t> indices) {
  std::vector<Class *> classes;
  for (uint16_t index : indices)
    classes.push_back(&resolveClass(from, index));
  return newClassArray(classes);
}

ObjectArray *newClassArray(std::span<Class *const> classes) {
  ObjectArray *array = allocateObjectArray(classClass.get(), static_cast<jint>(classes.size()));
  jint index = 0;
  for (Class *klass : classes)
    array->set(index++, klass->mirror());
  return array;
}

} // namespace jaot
