// Format checks of attributes (JVMS 4.7). Annotations and StackMapTable are left to those who read them.
#include "runtime/classfile/AccessFlags.h"
#include "runtime/classfile/FormatChecker.h"
#include "runtime/support/Types.h"

#include <algorithm>

namespace jaot {
namespace {

// Bit n is FormatChecker's nth Owner.
enum Place : uint8_t { InClass = 1, InField = 2, InMethod = 4, InCode = 8, InComponent = 16 };
constexpr uint8_t inMembers = InClass | InField | InMethod;
constexpr uint8_t inDeclarations = inMembers | InComponent;
constexpr int anyLength = -1;

struct AttributeRule {
  std::string_view name;
  uint8_t places;
  int length = anyLength;
  bool mayRepeat = false;
};

// JVMS table 4.7-C.
constexpr AttributeRule rules[] = {
    {"Code", InMethod},
    {"LineNumberTable", InCode, anyLength, true},
    {"StackMapTable", InCode},
    {"LocalVariableTable", InCode, anyLength, true},
    {"LocalVariableTypeTable", InCode, anyLength, true},
    {"Signature", inDeclarations, 2},
    {"ConstantValue", InField},
    {"Exceptions", InMethod},
    {"MethodParameters", InMethod},
    {"AnnotationDefault", InMethod},
    {"Synthetic", inMembers, 0, true},
    {"Deprecated", inMembers, 0, true},
    {"RuntimeVisibleAnnotations", inDeclarations},
    {"RuntimeInvisibleAnnotations", inDeclarations},
    {"RuntimeVisibleTypeAnnotations", inDeclarations},
    {"RuntimeInvisibleTypeAnnotations", inDeclarations},
    {"RuntimeVisibleParameterAnnotations", InMethod},
    {"RuntimeInvisibleParameterAnnotations", InMethod},
    {"SourceFile", InClass, 2},
    {"SourceDebugExtension", InClass},
    {"InnerClasses", InClass},
    {"EnclosingMethod", InClass, 4},
    {"BootstrapMethods", InClass},
    {"NestHost", InClass, 2},
    {"NestMembers", InClass},
    {"Record", InClass},
    {"PermittedSubclasses", InClass},
};
static_assert(std::size(rules) <= 32);

ConstantTag constantTagFor(std::string_view descriptor) {
  switch (descriptor[0]) {
  case 'J': return ConstantTag::Long;
  case 'F': return ConstantTag::Float;
  case 'D': return ConstantTag::Double;
  case 'L':
  case '[': return descriptor == "Ljava/lang/String;" ? ConstantTag::String : ConstantTag::Unusable;
  default: return ConstantTag::Integer;
  }
}

} // namespace

void FormatChecker::forEachKnownAttribute(const Attributes &attributes, Owner owner,
                                          FunctionRef<void(std::string_view, Bytes)> visit) const {
  uint32_t seen = 0;
  attributes.forEach(pool, [&](std::string_view name, Bytes contents) {
    const AttributeRule *rule = std::ranges::find(rules, name, &AttributeRule::name);
    if (rule == std::end(rules) || !(rule->places >> static_cast<unsigned>(owner) & 1) ||
        file.majorVersion < firstVersionWithAttribute(name))
      return;
    uint32_t bit = 1U << (rule - rules);
    if ((seen & bit) && !rule->mayRepeat)
      reject("Multiple ", name, " attributes");
    seen |= bit;
    if (rule->length != anyLength && contents.size() != static_cast<size_t>(rule->length))
      reject("Wrong ", name, " attribute length");
    if (name == "Signature" || name == "SourceFile")
      requireTag(readU2(contents.data()), ConstantTag::Utf8,
                 concat("Invalid ", name, " attribute at constant pool index "));
    else
      visit(name, contents);
  });
}

void FormatChecker::requireTable(std::string_view name, Bytes contents, size_t entrySize) const {
  if (contents.size() < 2 || contents.size() != 2 + readU2(contents.data()) * entrySize)
    reject(name, " attribute has wrong length");
}

void FormatChecker::checkClassList(std::string_view name, Bytes contents) const {
  requireTable(name, contents, 2);
  for (uint16_t index : ByteReader(contents).u2List())
    if (pool.tag(index) != ConstantTag::Class)
      reject(name, " class_info_index ", index, " has bad constant type");
}

void FormatChecker::checkConstantValue(const MemberInfo &field, Bytes contents) const {
  if (contents.size() != 2)
    reject("Invalid ConstantValue field attribute length ", contents.size());
  uint16_t index = readU2(contents.data());
  if (pool.tag(index) == ConstantTag::Unusable)
    reject("Bad initial value index ", index, " in ConstantValue attribute");
  if (pool.tag(index) != constantTagFor(field.descriptor))
    reject(field.descriptor[0] == 'L' ? "Bad string initial value" : "Inconsistent constant value type");
}

void FormatChecker::checkFieldAttributes(const MemberInfo &field) const {
  forEachKnownAttribute(field.attributes, Owner::Field, [&](std::string_view name, Bytes contents) {
    if (name == "ConstantValue" && (field.access & Access::Static))
      checkConstantValue(field, contents);
  });
}

void FormatChecker::checkMethodAttributes(const MethodInfo &method) const {
  bool hasCode = false;
  forEachKnownAttribute(method.attributes, Owner::Method, [&](std::string_view name, Bytes contents) {
    hasCode |= name == "Code";
    if (name == "Exceptions")
      checkClassList(name, contents);
    else if (name == "MethodParameters" && (contents.empty() || contents.size() != 1U + contents[0] * 4U))
      reject("Invalid MethodParameters method attribute length ", contents.size());
  });
  bool needsCode = !(method.access & (Access::Native | Access::Abstract));
  if (hasCode != needsCode)
    reject(hasCode ? "Code attribute in native or abstract methods"
                   : "Absent Code attribute in method that is not native or abstract");
}

void FormatChecker::checkLocalVariables(const Code &code, std::string_view name, Bytes contents) const {
  requireTable(name, contents, 10);
  for (ByteReader reader(contents.subspan(2)); !reader.atEnd();) {
    uint32_t start = reader.u2();
    uint32_t length = reader.u2();
    uint16_t nameIndex = reader.u2();
    uint16_t typeIndex = reader.u2();
    uint32_t slot = reader.u2();
    if (start >= code.bytes.size())
      reject("Invalid start_pc ", start, " in ", name);
    if (start + length > code.bytes.size())
      reject("Invalid length ", length, " in ", name);
    if (pool.tag(nameIndex) != ConstantTag::Utf8)
      reject("Name index ", nameIndex, " in ", name, " has bad constant type");
    if (pool.tag(typeIndex) != ConstantTag::Utf8)
      reject("Signature index ", typeIndex, " in ", name, " has bad constant type");
    uint32_t slots = 1;
    if (name == "LocalVariableTable") {
      requireFieldNameAndType(pool.utf8(nameIndex), pool.utf8(typeIndex));
      slots = slotCountOf(typeOfDescriptor(pool.utf8(typeIndex)[0]));
    }
    if (slot + slots > code.maxLocals)
      reject("Invalid index ", slot, " in ", name);
  }
}

void FormatChecker::checkCodeAttributes(const Code &code) const {
  forEachKnownAttribute(code.attributes, Owner::Code, [&](std::string_view name, Bytes contents) {
    if (name.starts_with("LocalVariable")) {
      checkLocalVariables(code, name, contents);
    } else if (name == "LineNumberTable") {
      requireTable(name, contents, 4);
      for (size_t entry = 2; entry < contents.size(); entry += 4)
        if (readU2(&contents[entry]) >= code.bytes.size())
          reject("Invalid pc in LineNumberTable");
    }
  });
}

void FormatChecker::checkInnerClasses(Bytes contents) const {
  requireTable("InnerClasses", contents, 8);
  constexpr std::string_view badType = " has bad constant type";
  for (const InnerClass &entry : file.innerClasses()) {
    requireTag(entry.inner, ConstantTag::Class, "inner_class_info_index ", badType);
    if (entry.outer) {
      requireTag(entry.outer, ConstantTag::Class, "outer_class_info_index ", badType);
      if (pool.text(entry.outer).starts_with('['))
        reject("Outer class is an array class");
    }
    if (entry.simpleName)
      requireTag(entry.simpleName, ConstantTag::Utf8, "inner_name_index ", badType);
    if (entry.inner == entry.outer)
      reject("Class is both outer and inner class");
    checkClassAccess(entry.access);
  }
}

void FormatChecker::checkEnclosingMethod(Bytes contents) const {
  ByteReader reader(contents);
  if (pool.tag(reader.u2()) != ConstantTag::Class)
    reject("Invalid or out-of-bounds class index in EnclosingMethod attribute");
  if (uint16_t method = reader.u2(); method && pool.tag(method) != ConstantTag::NameAndType)
    reject("Invalid or out-of-bounds method index in EnclosingMethod attribute");
}

void FormatChecker::checkRecord(Bytes contents) const {
  ByteReader reader(contents);
  for (unsigned count = reader.u2(); count > 0; --count) {
    uint16_t name = reader.u2();
    uint16_t descriptor = reader.u2();
    requireTag(name, ConstantTag::Utf8, "Invalid constant pool index ", " for name in Record attribute");
    requireTag(descriptor, ConstantTag::Utf8, "Invalid constant pool index ",
               " for descriptor in Record attribute");
    requireFieldNameAndType(pool.utf8(name), pool.utf8(descriptor));
    Attributes attributes = reader.attributes();
    checkAttributeNames(attributes);
    forEachKnownAttribute(attributes, Owner::RecordComponent, [](std::string_view, Bytes) {});
  }
  if (!reader.atEnd())
    reject("Record attribute has wrong length");
}

void FormatChecker::checkAttributeNames(const Attributes &attributes) const {
  for (ByteReader reader(attributes.table.subspan(2)); !reader.atEnd(); reader.take(reader.u4()))
    requireTag(reader.u2(), ConstantTag::Utf8, "Attribute name has bad constant pool index ");
}

void FormatChecker::checkClassAttributes() const {
  forEachKnownAttribute(file.attributes, Owner::Class, [&](std::string_view name, Bytes contents) {
    if (name == "InnerClasses")
      checkInnerClasses(contents);
    else if (name == "EnclosingMethod")
      checkEnclosingMethod(contents);
    else if (name == "Record")
      checkRecord(contents);
    else if (name == "NestMembers" || name == "PermittedSubclasses")
      checkClassList(name, contents);
    else if (name == "NestHost")
      requireTag(readU2(contents.data()), ConstantTag::Class, "Nest-host class_info_index ",
                 " has bad constant type");
  });
  if (file.attribute("NestHost").data() && file.attribute("NestMembers").data())
    reject("Conflicting NestHost and NestMembers attributes");
  if (file.attribute("PermittedSubclasses").data() && (file.access & Access::Final))
    reject("PermittedSubclasses attribute in final class");
}

} // namespace jaot
