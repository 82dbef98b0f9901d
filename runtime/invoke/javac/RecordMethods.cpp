// ObjectMethods: a record's equals, hashCode and toString.
#include "runtime/invoke/javac/Site.h"
#include "runtime/reflection/Boxes.h"
#include "runtime/support/Concat.h"

namespace jaot {
namespace {

using Components = std::vector<const Field *>;

void loadComponent(CodeWriter &code, unsigned record, const Field &field) {
  code.load(Type::Reference, record);
  code.accessField(Opcode::GetField, field.holder->name, field.name, field.descriptor);
}

void branchIfDifferent(CodeWriter &code, const Field &field, CodeWriter::Label &target) {
  if (field.type == Type::Reference) {
    code.call(Opcode::InvokeStatic, "java/util/Objects", "equals", "(Ljava/lang/Object;Ljava/lang/Object;)Z");
    code.branch(Opcode::IfEq, target);
  } else if (field.type == Type::Float || field.type == Type::Double) {
    code.call(Opcode::InvokeStatic, wrapperNameOf(field.type), "compare",
              concat('(', field.descriptor, field.descriptor, ")I"));
    code.branch(Opcode::IfNe, target);
  } else if (field.type == Type::Long) {
    code.emit(Opcode::LCmp);
    code.branch(Opcode::IfNe, target);
  } else {
    code.branch(Opcode::IfICmpNe, target);
  }
}

void writeEquals(CodeWriter &code, const Class &record, const Components &components) {
  CodeWriter::Label equal;
  CodeWriter::Label different;
  code.load(Type::Reference, 0);
  code.load(Type::Reference, 1);
  code.branch(Opcode::IfACmpEq, equal);
  code.load(Type::Reference, 1);
  code.withClass(Opcode::InstanceOf, record.name);
  code.branch(Opcode::IfEq, different);
  code.load(Type::Reference, 1);
  code.withClass(Opcode::CheckCast, record.name);
  unsigned other = code.newLocal(Type::Reference);
  code.store(Type::Reference, other);
  // The JDK compares the last component first, and a component's own equals can tell.
  for (auto field = components.rbegin(); field != components.rend(); ++field) {
    loadComponent(code, 0, **field);
    loadComponent(code, other, **field);
    branchIfDifferent(code, **field, different);
  }
  code.bind(equal);
  code.emit(Opcode::IConst1);
  code.returnValue(Type::Boolean);
  code.bind(different);
  code.emit(Opcode::IConst0);
  code.returnValue(Type::Boolean);
}

void writeHashCode(CodeWriter &code, const Components &components) {
  code.emit(Opcode::IConst0);
  for (const Field *field : components) {
    code.pushInt(31);
    code.emit(Opcode::IMul);
    loadComponent(code, 0, *field);
    if (field->type == Type::Reference)
      code.call(Opcode::InvokeStatic, "java/util/Objects", "hashCode", "(Ljava/lang/Object;)I");
    else if (!widens(field->type, Type::Int))
      code.call(Opcode::InvokeStatic, wrapperNameOf(field->type), "hashCode",
                concat('(', field->descriptor, ")I"));
    code.emit(Opcode::IAdd);
  }
  code.returnValue(Type::Int);
}

std::string_view simpleNameOf(const ClassFile &file) {
  for (const InnerClass &entry : file.innerClasses())
    if (file.pool.text(entry.inner) == file.name())
      return entry.simpleName ? file.pool.utf8(entry.simpleName) : "";
  return file.name().substr(file.name().rfind('/') + 1);
}

void writeToString(CodeWriter &code, const Class &record, const Components &components) {
  std::vector<ConcatOperand> operands;
  std::string text = concat(simpleNameOf(record.file()), '[');
  for (const Field *field : components) {
    operands.push_back({concat(text, field->name, '='), field->descriptor, code.newLocal(field->type)});
    loadComponent(code, 0, *field);
    code.store(field->type, operands.back().local);
    text = ", ";
  }
  writeConcatenation(code, operands, components.empty() ? text + ']' : "]");
  code.returnValue(Type::Reference);
}

/// Empty unless each getter reads a field of the host, and the list of names agrees.
std::optional<Components> componentsOf(const JavacSite &site) {
  uint16_t record = site.argument(0, ConstantTag::Class);
  uint16_t names = site.argument(1, ConstantTag::String);
  if (!record || !names || site.host.name != site.pool.text(record))
    return std::nullopt;
  Components components;
  std::string fieldNames;
  for (size_t position = 2; position < site.arguments.size(); ++position) {
    uint16_t getter = site.argument(position, ConstantTag::MethodHandle);
    if (!getter || HandleReference{site.pool.methodHandle(getter).kind} != HandleReference::GetField)
      return std::nullopt;
    MemberRef ref = site.pool.member(site.pool.methodHandle(getter).member);
    const Field *field = site.host.findField(ref.name, ref.descriptor);
    if (site.host.name != site.pool.text(ref.owner) || !field || field->isStatic())
      return std::nullopt;
    fieldNames += concat(components.empty() ? "" : ";", ref.name);
    components.push_back(field);
  }
  return fieldNames == site.pool.text(names) ? std::optional(components) : std::nullopt;
}

} // namespace

Method *linkRecordMethod(const JavacSite &site) {
  std::optional<Components> components = componentsOf(site);
  if (!components)
    return nullptr;
  ClassWriter writer = site.newClass("ObjectMethod");
  auto is = [&](std::string_view name, std::string_view afterReceiver) {
    return site.name == name && site.descriptor == concat("(L", site.host.name, ';', afterReceiver);
  };
  auto add = [&](FunctionRef<void(CodeWriter &)> writeBody) {
    JavacSite::addTarget(writer, site.descriptor, writeBody);
    return site.define(writer);
  };
  if (is("equals", "Ljava/lang/Object;)Z"))
    return add([&](CodeWriter &code) { writeEquals(code, site.host, *components); });
  if (is("hashCode", ")I"))
    return add([&](CodeWriter &code) { writeHashCode(code, *components); });
  if (is("toString", ")Ljava/lang/String;"))
    return add([&](CodeWriter &code) { writeToString(code, site.host, *components); });
  return nullptr;
}

} // namespace jaot
