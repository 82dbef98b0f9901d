// SwitchBootstraps: the index of the first label, from a given one on, that matches the selector.
#include "runtime/classfile/Descriptors.h"
#include "runtime/invoke/javac/Site.h"
#include "runtime/loader/Loading.h"
#include "runtime/loader/Messages.h"
#include "runtime/loader/Resolution.h"

#include <variant>

namespace jaot {
namespace {

constexpr unsigned selector = 0;
constexpr unsigned restart = 1;

struct EnumConstant {
  const Class *type;
  std::string_view name;
};

using CaseLabel = std::variant<const Class *, std::string_view, jint, EnumConstant>;

void branchUnlessInstance(CodeWriter &code, std::string_view type, CodeWriter::Label &target) {
  code.load(Type::Reference, selector);
  code.withClass(Opcode::InstanceOf, type);
  code.branch(Opcode::IfEq, target);
}

void writeTest(CodeWriter &code, const Class *type, CodeWriter::Label &mismatch) {
  branchUnlessInstance(code, type->name, mismatch);
}

void writeTest(CodeWriter &code, std::string_view text, CodeWriter::Label &mismatch) {
  code.pushString(text);
  code.load(Type::Reference, selector);
  code.call(Opcode::InvokeVirtual, "java/lang/String", "equals", "(Ljava/lang/Object;)Z");
  code.branch(Opcode::IfEq, mismatch);
}

void writeTest(CodeWriter &code, jint number, CodeWriter::Label &mismatch) {
  auto compare = [&](std::string_view box, std::string_view getter, std::string_view descriptor,
                     CodeWriter::Label &otherType) {
    branchUnlessInstance(code, box, otherType);
    code.load(Type::Reference, selector);
    code.withClass(Opcode::CheckCast, box);
    code.call(Opcode::InvokeVirtual, box, getter, descriptor);
    code.pushInt(number);
    code.branch(Opcode::IfICmpNe, mismatch);
  };
  CodeWriter::Label notNumber;
  CodeWriter::Label match;
  compare("java/lang/Number", "intValue", "()I", notNumber);
  code.branch(Opcode::Goto, match);
  code.bind(notNumber);
  compare("java/lang/Character", "charValue", "()C", mismatch);
  code.bind(match);
}

void writeTest(CodeWriter &code, EnumConstant constant, CodeWriter::Label &mismatch) {
  // The test of the type keeps the enum from being initialized early.
  branchUnlessInstance(code, constant.type->name, mismatch);
  code.load(Type::Reference, selector);
  code.accessField(Opcode::GetStatic, constant.type->name, constant.name,
                   descriptorOfClassName(constant.type->name));
  code.branch(Opcode::IfACmpNe, mismatch);
}

void writeSwitch(CodeWriter &code, const std::vector<CaseLabel> &labels) {
  auto count = static_cast<jint>(labels.size());
  auto answer = [&](jint index) {
    code.pushInt(index);
    code.returnValue(Type::Int);
  };
  code.load(Type::Int, restart);
  code.pushInt(count + 1);
  code.call(Opcode::InvokeStatic, "java/util/Objects", "checkIndex", "(II)I");
  code.emit(Opcode::Pop);
  CodeWriter::Label present;
  code.load(Type::Reference, selector);
  code.branch(Opcode::IfNonNull, present);
  answer(-1);
  code.bind(present);
  for (jint index = 0; index < count; ++index) {
    CodeWriter::Label next;
    code.load(Type::Int, restart);
    code.pushInt(index);
    code.branch(Opcode::IfICmpGt, next);
    std::visit([&](auto label) { writeTest(code, label, next); }, labels[index]);
    answer(index);
    code.bind(next);
  }
  answer(count);
}

std::optional<CaseLabel> enumLabel(const Class &type, std::string_view name) {
  const Field *field = type.findField(name, descriptorOfClassName(type.name));
  if (!field || !field->isStatic() || !(field->access & Access::Enum))
    return std::nullopt;
  return EnumConstant{&type, name};
}

/// The arguments, if the constant is `ConstantBootstraps.invoke` of this class's method `of`.
std::span<const uint16_t> argumentsOfFactory(const ClassFile &file, uint16_t index, std::string_view holder) {
  const ConstantPool &pool = file.pool;
  auto names = [&](uint16_t handle, std::string_view owner, std::string_view name) {
    std::optional<MemberRef> method = staticMethodOf(pool, handle);
    return method && method->name == name && pool.text(method->owner) == owner;
  };
  if (pool.tag(index) != ConstantTag::Dynamic)
    return {};
  const BootstrapMethod &bootstrap = file.bootstrapMethods[pool.member(index).owner];
  if (!names(bootstrap.handle, "java/lang/invoke/ConstantBootstraps", "invoke") ||
      bootstrap.arguments.empty() || !names(bootstrap.arguments.front(), holder, "of"))
    return {};
  return std::span(bootstrap.arguments).subspan(1);
}

/// javac writes a qualified enum constant as EnumDesc.of(ClassDesc.of(className), name).
std::optional<CaseLabel> describedEnumLabel(const JavacSite &site, uint16_t index) {
  auto constant = argumentsOfFactory(site.host.file(), index, "java/lang/Enum$EnumDesc");
  if (constant.size() != 2 || site.pool.tag(constant[1]) != ConstantTag::String)
    return std::nullopt;
  auto type = argumentsOfFactory(site.host.file(), constant[0], "java/lang/constant/ClassDesc");
  if (type.size() != 1 || site.pool.tag(type[0]) != ConstantTag::String)
    return std::nullopt;
  return enumLabel(loadClass(*site.host.loader, withSlashes(site.pool.text(type[0]))),
                   site.pool.text(constant[1]));
}

Method *generate(const JavacSite &site, FunctionRef<std::optional<CaseLabel>(uint16_t)> readLabel) {
  std::vector<CaseLabel> labels;
  for (uint16_t index : site.arguments) {
    std::optional<CaseLabel> label = readLabel(index);
    if (!label)
      return nullptr;
    labels.push_back(*label);
  }
  ClassWriter writer = site.newClass("TypeSwitch");
  JavacSite::addTarget(writer, site.descriptor, [&](CodeWriter &code) { writeSwitch(code, labels); });
  return site.define(writer);
}

/// Null unless the site takes a reference and an index. No other class can name a hidden host.
const Class *selectorTypeOf(const JavacSite &site) {
  std::vector<std::string_view> parameters = parametersOf(site.descriptor);
  if (site.host.isHidden || parameters.size() != 2 || parameters[0].size() == 1 || parameters[1] != "I" ||
      resultOf(site.descriptor) != "I")
    return nullptr;
  return &loadClassOfDescriptor(*site.host.loader, parameters[0]);
}

} // namespace

Method *linkTypeSwitch(const JavacSite &site) {
  if (!selectorTypeOf(site))
    return nullptr;
  return generate(site, [&](uint16_t index) -> std::optional<CaseLabel> {
    ConstantTag tag = site.pool.tag(index);
    if (tag == ConstantTag::Class)
      return &resolveClass(site.host, index);
    if (tag == ConstantTag::String)
      return site.pool.text(index);
    if (tag == ConstantTag::Integer)
      return static_cast<jint>(site.pool.bits32(index));
    return describedEnumLabel(site, index);
  });
}

Method *linkEnumSwitch(const JavacSite &site) {
  const Class *type = selectorTypeOf(site);
  if (!type || !(type->access & Access::Enum))
    return nullptr;
  return generate(site, [&](uint16_t index) -> std::optional<CaseLabel> {
    ConstantTag tag = site.pool.tag(index);
    if (tag == ConstantTag::String)
      return enumLabel(*type, site.pool.text(index));
    if (tag == ConstantTag::Class && &resolveClass(site.host, index) == type)
      return type;
    return std::nullopt;
  });
}

} // namespace jaot
