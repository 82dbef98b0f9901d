#include "runtime/classfile/ClassFile.h"

#include "runtime/classfile/ByteReader.h"

namespace jaot {

std::string_view ConstantPool::utf8(uint16_t index) const {
  return {reinterpret_cast<const char *>(entries[index] + 3), readU2(entries[index] + 1)};
}

std::string_view ConstantPool::text(uint16_t index) const { return utf8(readU2(entries[index] + 1)); }

uint32_t ConstantPool::bits32(uint16_t index) const { return readU4(entries[index] + 1); }

uint64_t ConstantPool::bits64(uint16_t index) const {
  return uint64_t{bits32(index)} << 32 | readU4(entries[index] + 5);
}

MemberRef ConstantPool::member(uint16_t index) const {
  const uint8_t *nameAndType = entries[readU2(entries[index] + 3)];
  return {readU2(entries[index] + 1), utf8(readU2(nameAndType + 1)), utf8(readU2(nameAndType + 3))};
}

MethodHandleRef ConstantPool::methodHandle(uint16_t index) const {
  return {entries[index][1], readU2(entries[index] + 2)};
}

void Attributes::forEach(const ConstantPool &pool, FunctionRef<void(std::string_view, Bytes)> visit) const {
  if (table.empty())
    return;
  for (ByteReader reader(table.subspan(2)); !reader.atEnd();) {
    std::string_view name = pool.utf8(reader.u2());
    visit(name, reader.take(reader.u4()));
  }
}

Bytes Attributes::find(const ConstantPool &pool, std::string_view name) const {
  Bytes found;
  forEach(pool, [&](std::string_view candidate, Bytes contents) {
    if (!found.data() && candidate == name)
      found = contents;
  });
  return found;
}

// There may be several tables, in any order. Of the entries that start at one place, HotSpot takes the first
// if that place is the very instruction, and else the last.
int Code::lineAt(const ConstantPool &pool, uint32_t bytecodeIndex) const {
  int line = -1;
  uint32_t bestStart = 0;
  bool isExact = false;
  attributes.forEach(pool, [&](std::string_view name, Bytes contents) {
    if (name != "LineNumberTable")
      return;
    for (size_t entry = 2; entry < contents.size() && !isExact; entry += 4) {
      uint32_t start = readU2(&contents[entry]);
      if (start > bytecodeIndex || start < bestStart)
        continue;
      bestStart = start;
      line = readU2(&contents[entry + 2]);
      isExact = start == bytecodeIndex;
    }
  });
  return line;
}

uint16_t firstVersionWithAttribute(std::string_view name) {
  if (name == "Signature" || name == "EnclosingMethod" || name == "LocalVariableTypeTable" ||
      name == "AnnotationDefault" || name.starts_with("Runtime"))
    return 49;
  if (name == "StackMapTable")
    return 50;
  if (name == "BootstrapMethods")
    return 51;
  if (name == "NestHost" || name == "NestMembers")
    return 55;
  if (name == "Record")
    return 60;
  if (name == "PermittedSubclasses")
    return 61;
  return oldestMajorVersion;
}

Bytes ClassFile::attribute(std::string_view attributeName) const {
  return majorVersion >= firstVersionWithAttribute(attributeName) ? attributes.find(pool, attributeName)
                                                                  : Bytes();
}

std::string_view ClassFile::sourceFile() const {
  Bytes contents = attribute("SourceFile");
  return contents.data() ? pool.utf8(readU2(contents.data())) : std::string_view();
}

std::vector<uint16_t> ClassFile::classList(std::string_view attributeName) const {
  Bytes contents = attribute(attributeName);
  return contents.data() ? ByteReader(contents).u2List() : std::vector<uint16_t>();
}

std::vector<InnerClass> ClassFile::innerClasses() const {
  Bytes contents = attribute("InnerClasses");
  if (!contents.data())
    return {};
  ByteReader reader(contents);
  std::vector<InnerClass> classes(reader.u2());
  for (InnerClass &entry : classes)
    entry = {reader.u2(), reader.u2(), reader.u2(), reader.u2()};
  return classes;
}

} // namespace jaot
