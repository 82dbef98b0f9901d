// The class-file attributes that only reflection reads (JVMS 4.7).
#pragma once

#include "runtime/classfile/ClassFile.h"
#include "runtime/loader/Class.h"

namespace jaot {

/// Arrays and primitives have no class file.
inline bool hasClassFile(const Class &klass) { return !klass.isArray() && !klass.isPrimitive(); }

/// A copy of the attribute's contents, or null if there is none.
ByteArray *attributeBytes(const ClassFile &file, const Attributes &attributes, std::string_view name);
/// Null if there is no Signature attribute.
String *genericSignature(const ClassFile &file, const Attributes &attributes);

/// Returns an index that nothing has checked yet, or throws IllegalArgumentException. No tags accept any tag.
uint16_t checkConstant(const ConstantPool &pool, jint index, std::initializer_list<ConstantTag> tags);
/// The two items of a NameAndType, a member reference or a dynamic constant.
std::pair<uint16_t, uint16_t> indicesOfConstant(const ConstantPool &pool, uint16_t index);

ObjectArray *newClassArray(std::span<Class *const> classes);

} // namespace jaot
