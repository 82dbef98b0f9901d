// Format checking (JVMS 4.8). The parser hands over each part of an untrusted class file before it relies on
// it. Every check throws ClassFormatFailure, worded as by HotSpot.
#pragma once

#include "runtime/classfile/ByteReader.h"
#include "runtime/classfile/ClassFile.h"
#include "runtime/support/Concat.h"

namespace jaot {

class FormatChecker {
public:
  FormatChecker(const ClassFile &file, std::string_view expectedName)
      : file(file), pool(file.pool), className(expectedName.empty() ? "<Unknown>" : expectedName) {}

  // CheckConstants.cpp
  void checkVersion() const;
  void checkTag(ConstantTag tag) const;
  void checkPool() const;
  void checkBootstrapMethods() const;

  // CheckDeclarations.cpp
  void checkHeader();
  void checkField(const MemberInfo &field) const;
  void checkMethod(const MethodInfo &method) const;
  void checkCode(const MethodInfo &method) const;
  void checkMembersAreDistinct() const;

  // CheckAttributes.cpp
  void checkAttributeNames(const Attributes &attributes) const;
  void checkClassAttributes() const;

  template <class... Parts>
  [[noreturn]] void reject(const Parts &...parts) const {
    throw ClassFormatFailure{concat(parts..., " in class file ", className)};
  }

  std::string_view name() const { return className; }

private:
  enum class Owner : uint8_t { Class, Field, Method, Code, RecordComponent };

  /// Rejects the index unless it has this tag. The message is the text before it and the text after.
  void requireTag(uint16_t index, ConstantTag tag, std::string_view before = "Invalid constant pool index ",
                  std::string_view after = {}) const;
  void requireFieldNameAndType(std::string_view name, std::string_view descriptor) const;
  void requireMethodNameAndType(std::string_view name, std::string_view descriptor) const;
  void checkReferences(uint16_t index) const;
  void checkTexts(uint16_t index) const;
  void checkMethodHandle(uint16_t index) const;

  void checkClassAccess(uint16_t access) const;

  /// Checks what all attributes have in common, and visits those that mean something here.
  void forEachKnownAttribute(const Attributes &attributes, Owner owner,
                             FunctionRef<void(std::string_view name, Bytes contents)> visit) const;
  void checkFieldAttributes(const MemberInfo &field) const;
  void checkMethodAttributes(const MethodInfo &method) const;
  void checkCodeAttributes(const Code &code) const;
  void checkConstantValue(const MemberInfo &field, Bytes contents) const;
  void checkLocalVariables(const Code &code, std::string_view name, Bytes contents) const;
  void checkInnerClasses(Bytes contents) const;
  void checkEnclosingMethod(Bytes contents) const;
  void checkRecord(Bytes contents) const;
  void checkClassList(std::string_view name, Bytes contents) const;
  /// For an attribute that is a count of two bytes and then entries of one size.
  void requireTable(std::string_view name, Bytes contents, size_t entrySize) const;

  const ClassFile &file;
  const ConstantPool &pool;
  std::string_view className;
};

} // namespace jaot
