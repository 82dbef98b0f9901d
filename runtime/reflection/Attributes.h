// The class-file attributes that only reflection reads (JVMS 4.7).
#pragma once

#include "runtime/classfile/ClassFile.h"
#include "runtime/loader/Class.h"

namespace jaot {

/// Reads the big-endian items of an attribute. Past the end, each reads as zero.
class AttributeReader {
public:
  explicit AttributeReader(Bytes contents) : rest(contents) {}

  uint8_t u1();
  uint16_t u2();
  /// Takes a nested attribute table.
  Attributes attributes();

private:
  Bytes rest;
};

/// Arrays and primitives have no class file.
inline bool hasClassFile(const Class &klass) { return !klass.isArray() && !klass.isPrimitive(); }

/// A copy of the attribute's contents, or null if there is none.
ByteArray *attributeBytes(const ClassFile &file, const Attributes &attributes, std::string_view name);
/// Null if there is no Signature attribute.
String *genericSignature(const ClassFile &file, const Attributes &attributes);
/// The items of an attribute that is a counted list of constant-pool indices.
std::vector<uint16_t> indexList(Bytes contents);

/// The Class[] of what each constant resolves to.
ObjectArray *resolveClasses(Class &from, std::span<const uint16_t> indices);
ObjectArray *newClassArray(std::span<Class *const> classes);

} // namespace jaot
