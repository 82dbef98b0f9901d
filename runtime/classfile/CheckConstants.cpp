// Format checks of the version and the constant pool (JVMS 4.1, 4.4).
#include "runtime/classfile/Constants.h"
#include "runtime/classfile/Descriptors.h"
#include "runtime/classfile/FormatChecker.h"
#include "runtime/classfile/Names.h"

namespace jaot {
namespace {

constexpr uint16_t firstVersionWithPreviews = 56;

/// JVMS table 4.4-B. Zero for what may not appear in a class.
uint16_t firstVersionWithTag(ConstantTag tag) {
  switch (tag) {
  case ConstantTag::Utf8:
  case ConstantTag::Integer:
  case ConstantTag::Float:
  case ConstantTag::Long:
  case ConstantTag::Double:
  case ConstantTag::Class:
  case ConstantTag::String:
  case ConstantTag::FieldRef:
  case ConstantTag::MethodRef:
  case ConstantTag::InterfaceMethodRef:
  case ConstantTag::NameAndType: return oldestMajorVersion;
  case ConstantTag::MethodHandle:
  case ConstantTag::MethodType:
  case ConstantTag::InvokeDynamic: return 51;
  case ConstantTag::Module:
  case ConstantTag::Package: return 53;
  case ConstantTag::Dynamic: return 55;
  case ConstantTag::Unusable: break;
  }
  return 0;
}

} // namespace

void FormatChecker::checkVersion() const {
  uint16_t major = file.majorVersion;
  uint16_t minor = file.minorVersion;
  auto refuse = [&](std::string_view before, const auto &...after) {
    throw ClassFormatFailure{
        concat(className, before, " (class file version ", major, '.', minor, ')', after...),
        "java/lang/UnsupportedClassVersionError"};
  };
  if (major < oldestMajorVersion)
    refuse("", " was compiled with an invalid major version");
  if (major > newestMajorVersion)
    refuse(" has been compiled by a more recent version of the Java Runtime",
           ", this version of the Java Runtime only recognizes class file versions up to ",
           newestMajorVersion, ".0");
  if (major < firstVersionWithPreviews || minor == 0)
    return;
  if (minor != previewMinorVersion)
    refuse("", " was compiled with an invalid non-zero minor version");
  if (major != newestMajorVersion)
    refuse("",
           " was compiled with preview features that are unsupported. This version of the Java Runtime only "
           "recognizes preview features for class file version ",
           newestMajorVersion, '.', previewMinorVersion);
}

void FormatChecker::checkTag(ConstantTag tag) const {
  uint16_t first = firstVersionWithTag(tag);
  bool isOfModules = tag == ConstantTag::Module || tag == ConstantTag::Package;
  if (first == 0 || (isOfModules && file.majorVersion < first))
    reject("Unknown constant tag ", static_cast<unsigned>(tag));
  if (file.majorVersion < first)
    reject("Class file version does not support constant tag ", static_cast<unsigned>(tag));
}

void FormatChecker::requireTag(uint16_t index, ConstantTag tag, std::string_view before,
                               std::string_view after) const {
  if (pool.tag(index) != tag)
    reject(before, index, after);
}

void FormatChecker::requireFieldNameAndType(std::string_view name, std::string_view descriptor) const {
  if (!isFieldName(name))
    throw ClassFormatFailure{concat("Illegal field name \"", name, "\" in class ", className)};
  if (!isFieldDescriptor(descriptor))
    throw ClassFormatFailure{
        concat("Field \"", name, "\" in class ", className, " has illegal signature \"", descriptor, '"')};
}

void FormatChecker::requireMethodNameAndType(std::string_view name, std::string_view descriptor) const {
  if (!isMethodName(name))
    throw ClassFormatFailure{concat("Illegal method name \"", name, "\" in class ", className)};
  if (!isMethodDescriptor(descriptor) || (name.starts_with('<') && resultOf(descriptor) != "V") ||
      (name == "<clinit>" && file.majorVersion >= 51 && descriptor != "()V"))
    throw ClassFormatFailure{
        concat("Method \"", name, "\" in class ", className, " has illegal signature \"", descriptor, '"')};
}

/// That each index in an entry leads to an entry of the right kind.
void FormatChecker::checkReferences(uint16_t index) const {
  auto operand = [&](size_t position) { return readU2(pool.entries[index] + 1 + 2 * position); };
  switch (pool.tag(index)) {
  case ConstantTag::Utf8:
    if (!isModifiedUtf8(pool.utf8(index), file.majorVersion < 48))
      reject("Illegal UTF8 string in constant pool");
    break;
  case ConstantTag::NameAndType: requireTag(operand(1), ConstantTag::Utf8); [[fallthrough]];
  case ConstantTag::Class:
  case ConstantTag::String:
  case ConstantTag::MethodType: requireTag(operand(0), ConstantTag::Utf8); break;
  case ConstantTag::FieldRef:
  case ConstantTag::MethodRef:
  case ConstantTag::InterfaceMethodRef: requireTag(operand(0), ConstantTag::Class); [[fallthrough]];
  case ConstantTag::Dynamic:
  case ConstantTag::InvokeDynamic: requireTag(operand(1), ConstantTag::NameAndType); break;
  default: break;
  }
}

/// That the names and descriptors to which an entry leads are well formed.
void FormatChecker::checkTexts(uint16_t index) const {
  switch (ConstantTag tag = pool.tag(index)) {
  case ConstantTag::Class:
    if (!isClassOrArrayName(pool.text(index)))
      reject("Illegal class name \"", pool.text(index), '"');
    break;
  case ConstantTag::MethodType:
    if (!isMethodDescriptor(pool.text(index)))
      throw ClassFormatFailure{
          concat("Method \"\" in class ", className, " has illegal signature \"", pool.text(index), '"')};
    break;
  case ConstantTag::FieldRef:
  case ConstantTag::Dynamic:
    requireFieldNameAndType(pool.member(index).name, pool.member(index).descriptor);
    break;
  case ConstantTag::MethodRef:
  case ConstantTag::InterfaceMethodRef:
  case ConstantTag::InvokeDynamic: {
    MemberRef member = pool.member(index);
    requireMethodNameAndType(member.name, member.descriptor);
    if (tag == ConstantTag::MethodRef && member.name == "<clinit>")
      reject("Bad method name at constant pool index ", index);
    break;
  }
  case ConstantTag::MethodHandle: checkMethodHandle(index); break;
  default: break;
  }
}

void FormatChecker::checkMethodHandle(uint16_t index) const {
  // JVMS table 5.4.3.5-A.
  enum Kind : uint8_t { GetField = 1, PutStatic = 4, Virtual, Static, Special, Construct, Interface };
  auto [kind, member] = pool.methodHandle(index);
  if (kind < GetField || kind > Interface)
    reject("Bad method handle kind at constant pool index ", index);
  if (kind <= PutStatic) {
    requireTag(member, ConstantTag::FieldRef);
    return;
  }
  bool mayNameInterface = (kind == Static || kind == Special) && file.majorVersion >= 52;
  if (!mayNameInterface || pool.tag(member) != ConstantTag::InterfaceMethodRef)
    requireTag(member, kind == Interface ? ConstantTag::InterfaceMethodRef : ConstantTag::MethodRef);
  std::string_view name = pool.member(member).name;
  if (kind == Construct ? name != "<init>" : name.starts_with('<'))
    reject(kind == Construct ? "Bad constructor name" : "Bad method name", " at constant pool index ",
           member);
}

void FormatChecker::checkPool() const {
  if (pool.size() == 0)
    reject("Illegal constant pool size 0");
  ConstantTag lastTag = pool.tag(pool.size() - 1);
  if (lastTag == ConstantTag::Long || lastTag == ConstantTag::Double)
    reject("Invalid constant pool entry ", pool.size() - 1);
  for (uint16_t index = 1; index < pool.size(); ++index)
    checkReferences(index);
  for (uint16_t index = 1; index < pool.size(); ++index)
    checkTexts(index);
}

void FormatChecker::checkBootstrapMethods() const {
  for (const BootstrapMethod &method : file.bootstrapMethods) {
    requireTag(method.handle, ConstantTag::MethodHandle, "bootstrap_method_index ", " has bad constant type");
    for (uint16_t argument : method.arguments)
      if (!isLoadable(pool.tag(argument)))
        reject("argument_index ", argument, " has bad constant type");
  }
  for (uint16_t index = 1; index < pool.size(); ++index) {
    ConstantTag tag = pool.tag(index);
    if ((tag == ConstantTag::Dynamic || tag == ConstantTag::InvokeDynamic) &&
        pool.member(index).owner >= file.bootstrapMethods.size())
      reject(file.bootstrapMethods.empty() ? "Missing BootstrapMethods attribute"
                                           : "Short length on BootstrapMethods");
  }
}

} // namespace jaot
