#include "runtime/classfile/Annotations.h"

#include "runtime/classfile/ByteReader.h"

namespace jaot {
namespace {

constexpr unsigned maxNesting = 64;

void skipValue(ByteReader &reader, unsigned depth);

void skipElements(ByteReader &reader, unsigned depth) {
  for (unsigned count = reader.u2(); count > 0; --count) {
    reader.u2();
    skipValue(reader, depth);
  }
}

void skipValue(ByteReader &reader, unsigned depth) {
  if (depth > maxNesting)
    throw ClassFormatFailure{"Annotation is nested too deeply"};
  uint8_t tag = reader.u1();
  uint16_t first = reader.u2();
  if (tag == 'e')
    reader.u2();
  else if (tag == '@')
    skipElements(reader, depth + 1);
  else if (tag == '[')
    for (unsigned index = 0; index < first; ++index)
      skipValue(reader, depth + 1);
}

} // namespace

void forEachAnnotation(const ConstantPool &pool, const Attributes &attributes,
                       FunctionRef<void(std::string_view)> visit) {
  Bytes contents = attributes.find(pool, "RuntimeVisibleAnnotations");
  if (contents.empty())
    return;
  try {
    ByteReader reader(contents);
    for (unsigned count = reader.u2(); count > 0; --count) {
      uint16_t type = reader.u2();
      if (pool.tag(type) != ConstantTag::Utf8)
        return;
      visit(pool.utf8(type));
      skipElements(reader, 0);
    }
  } catch (const ClassFormatFailure &) {
    return;
  }
}

} // namespace jaot
