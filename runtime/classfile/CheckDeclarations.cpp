// Format checks of a class's header, fields and methods (JVMS 4.1, 4.5, 4.6). Where old compilers broke a
// rule, it holds only from the version in which HotSpot began to enforce it.
#include "runtime/classfile/AccessFlags.h"
#include "runtime/classfile/Descriptors.h"
#include "runtime/classfile/FormatChecker.h"
#include "runtime/support/Hex.h"

#include <algorithm>
#include <bit>
#include <cctype>
#include <optional>

namespace jaot {
namespace {

constexpr unsigned maxArgumentSlots = 255;
constexpr uint16_t visibility = Access::Public | Access::Private | Access::Protected;

std::string describeFlags(uint16_t access) {
  std::string text = toHex(access);
  std::ranges::transform(text, text.begin(), [](char c) { return static_cast<char>(std::toupper(c)); });
  return "0x" + text;
}

bool hasOneVisibility(uint16_t access) { return std::popcount<unsigned>(access & visibility) <= 1; }

bool isLegalForField(uint16_t access, const ClassFile &file) {
  if (!(file.access & Access::Interface))
    return hasOneVisibility(access) && !((access & Access::Final) && (access & Access::Volatile));
  uint16_t ignored = Access::Synthetic | (file.majorVersion < 49 ? Access::Enum : 0);
  return (access & ~ignored) == (Access::Public | Access::Static | Access::Final);
}

bool isLegalForInterfaceMethod(uint16_t access, uint16_t version) {
  if (version >= 52)
    return std::popcount<unsigned>(access & (Access::Public | Access::Private)) == 1 &&
           !(access & (Access::Protected | Access::Final | Access::Native | Access::Synchronized)) &&
           !((access & Access::Abstract) &&
             (access & (Access::Private | Access::Static | (version < 61 ? Access::Strict : 0))));
  uint16_t forbidden = Access::Static | Access::Final | Access::Native;
  if (version >= 49)
    forbidden |= Access::Private | Access::Protected | Access::Synchronized | Access::Strict;
  return (access & Access::Public) && (access & Access::Abstract) && !(access & forbidden);
}

bool isLegalForClassMethod(const MethodInfo &method, uint16_t version) {
  uint16_t forbidden = 0;
  if (method.name == "<init>")
    forbidden = Access::Static | Access::Final | Access::Synchronized | Access::Native | Access::Abstract |
                (version >= 49 ? Access::Bridge : 0);
  else if (method.access & Access::Abstract)
    forbidden = Access::Final | Access::Native | Access::Private | Access::Static |
                (version >= 49 ? Access::Synchronized : 0) |
                (version >= 49 && version < 61 ? Access::Strict : 0);
  return hasOneVisibility(method.access) && !(method.access & forbidden);
}

unsigned argumentSlotsOf(const MethodInfo &method) {
  return parameterSlotsOf(method.descriptor) + (method.access & Access::Static ? 0 : 1);
}

using NameAndType = std::pair<std::string_view, std::string_view>;

template <class Item, class Projection>
auto findDuplicate(const std::vector<Item> &items, Projection keyOf) {
  std::vector<decltype(keyOf(items[0]))> keys(items.size());
  std::ranges::transform(items, keys.begin(), keyOf);
  std::ranges::sort(keys);
  auto found = std::ranges::adjacent_find(keys);
  return found == keys.end() ? std::nullopt : std::optional(*found);
}

} // namespace

void FormatChecker::checkClassAccess(uint16_t access) const {
  if ((access & Access::Module) && file.majorVersion >= 53)
    throw ClassFormatFailure{concat(className, " is not a class because access_flag ACC_MODULE is set"),
                             "java/lang/NoClassDefFoundError"};
  bool isModern = file.majorVersion >= 49;
  bool isAbstract = (access & Access::Abstract) || ((access & Access::Interface) && file.majorVersion < 50);
  bool isIllegal = isAbstract && (access & Access::Final);
  if (access & Access::Interface)
    isIllegal |= !isAbstract || (isModern && (access & (Access::Super | Access::Enum)));
  else
    isIllegal |= isModern && (access & Access::Annotation);
  if (isIllegal)
    throw ClassFormatFailure{
        concat("Illegal class modifiers in class ", className, ": ", describeFlags(access))};
}

void FormatChecker::checkHeader() {
  checkClassAccess(file.access);
  for (uint16_t index = 1; index < pool.size(); ++index)
    if (ConstantTag tag = pool.tag(index); tag == ConstantTag::Module || tag == ConstantTag::Package)
      reject("Unknown constant tag ", static_cast<unsigned>(tag));

  requireTag(file.thisClass, ConstantTag::Class, "Invalid this class index ", " in constant pool");
  if (file.name().starts_with('['))
    reject("Bad class name");
  className = file.name();

  if (file.superClass || className != "java/lang/Object") {
    requireTag(file.superClass, ConstantTag::Class, "Invalid superclass index ");
    if (pool.text(file.superClass).starts_with('['))
      reject("Bad superclass name");
    if ((file.access & Access::Interface) && pool.text(file.superClass) != "java/lang/Object")
      reject("Interfaces must have java.lang.Object as superclass");
  }
  for (uint16_t index : file.interfaces) {
    requireTag(index, ConstantTag::Class, "Interface name has bad constant pool index ");
    if (pool.text(index).starts_with('['))
      reject("Bad interface name");
  }
  if (std::optional twice = findDuplicate(file.interfaces, [&](uint16_t index) { return pool.text(index); }))
    reject("Duplicate interface name \"", *twice, '"');
}

void FormatChecker::checkField(const MemberInfo &field) const {
  if (!isLegalForField(field.access, file))
    throw ClassFormatFailure{
        concat("Illegal field modifiers in class ", className, ": ", describeFlags(field.access))};
  requireFieldNameAndType(field.name, field.descriptor);
  checkFieldAttributes(field);
}

void FormatChecker::checkMethod(const MethodInfo &method) const {
  requireMethodNameAndType(method.name, method.descriptor);
  bool inInterface = file.access & Access::Interface;
  if (method.name == "<clinit>") {
    if (!(method.access & Access::Static))
      reject("Method <clinit> is not static");
  } else if (inInterface && method.name == "<init>") {
    reject("Interface cannot have a method named <init>");
  } else if (inInterface ? !isLegalForInterfaceMethod(method.access, file.majorVersion)
                         : !isLegalForClassMethod(method, file.majorVersion)) {
    throw ClassFormatFailure{concat("Method ", method.name, " in class ", className,
                                    " has illegal modifiers: ", describeFlags(method.access))};
  }
  if (argumentSlotsOf(method) > maxArgumentSlots)
    reject("Too many arguments in method signature");
  checkMethodAttributes(method);
}

void FormatChecker::checkCode(const MethodInfo &method) const {
  const Code &code = method.code;
  if (code.bytes.empty() || code.bytes.size() > UINT16_MAX)
    reject("Invalid method Code length ", code.bytes.size());
  if (argumentSlotsOf(method) > code.maxLocals)
    reject("Arguments can't fit into locals");
  for (const ExceptionHandler &handler : code.handlers) {
    if (handler.start >= handler.end || handler.end > code.bytes.size())
      reject("Illegal exception table range");
    if (handler.handler >= code.bytes.size())
      reject("Illegal exception table handler");
    if (handler.catchType && pool.tag(handler.catchType) != ConstantTag::Class)
      reject("Catch type in exception table has bad constant type");
  }
  checkCodeAttributes(code);
}

void FormatChecker::checkMembersAreDistinct() const {
  auto keyOf = [](const MemberInfo &member) { return NameAndType(member.name, member.descriptor); };
  if (std::optional twice = findDuplicate(file.fields, keyOf))
    reject("Duplicate field name \"", twice->first, "\" with signature \"", twice->second, '"');
  if (std::optional twice = findDuplicate(file.methods, keyOf))
    reject("Duplicate method name \"", twice->first, "\" with signature \"", twice->second, '"');
}

} // namespace jaot
