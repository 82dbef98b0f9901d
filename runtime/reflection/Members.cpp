// A reflected member's `slot` is its index in its class, and so in the class file.
#include "runtime/reflection/Members.h"

#include "runtime/classfile/ByteReader.h"
#include "runtime/classfile/Descriptors.h"
#include "runtime/heap/Strings.h"
#include "runtime/interpreter/Calls.h"
#include "runtime/loader/Mirrors.h"
#include "runtime/reflection/Attributes.h"

namespace jaot {
namespace {

/// The fields that the reflection classes have in common, though each declares its own.
struct MemberFields {
  constexpr explicit MemberFields(const char *className)
      : holder(className, "clazz"), slot(className, "slot"), constructor(className, "<init>") {}

  bool describes(const Object &member) const { return member.klass == slot.field().holder; }
  Class &holderOf(Object &member) const { return classOf(*holder.get(member)); }
  uint32_t slotOf(Object &member) const { return static_cast<uint32_t>(slot.get(member)); }

  KnownField<Mirror *> holder;
  KnownField<jint> slot;
  KnownMethod constructor;
};

constinit MemberFields fieldFields("java/lang/reflect/Field");
constinit MemberFields methodFields("java/lang/reflect/Method");
constinit MemberFields constructorFields("java/lang/reflect/Constructor");

constexpr jint fieldModifiers = Access::Public | Access::Private | Access::Protected | Access::Static |
                                Access::Final | Access::Volatile | Access::Transient | Access::Enum |
                                Access::Synthetic;
constexpr jint methodModifiers = Access::Public | Access::Private | Access::Protected | Access::Static |
                                 Access::Final | Access::Synchronized | Access::Bridge | Access::Varargs |
                                 Access::Native | Access::Abstract | Access::Strict | Access::Synthetic;

ObjectArray *loadParameterTypes(const Method &method) {
  std::vector<Class *> types;
  for (std::string_view parameter : parametersOf(method.descriptor))
    types.push_back(&loadClassOfDescriptor(*method.holder->loader, parameter));
  return newClassArray(types);
}

ObjectArray *loadExceptionTypes(Class &holder, const MethodInfo &info) {
  const ConstantPool &pool = holder.file().pool;
  std::vector<Class *> types;
  if (Bytes contents = info.attributes.find(pool, "Exceptions"); !contents.empty())
    for (uint16_t index : ByteReader(contents).u2List())
      types.push_back(&loadClass(*holder.loader, pool.text(index)));
  return newClassArray(types);
}

} // namespace

Object *reflectField(Field &field) {
  Class &holder = *field.holder;
  const ClassFile &file = holder.file();
  auto slot = static_cast<jint>(&field - holder.fields.begin());
  const Attributes &attributes = file.fields[slot].attributes;
  Mirror *type = loadClassOfDescriptor(*holder.loader, field.descriptor).mirror();
  return construct(fieldFields.constructor, holder.mirror(), intern(field.name), type,
                   field.access & fieldModifiers, isTrustedFinal(field), slot,
                   genericSignature(file, attributes),
                   attributeBytes(file, attributes, "RuntimeVisibleAnnotations"));
}

Object *reflectMethod(Method &method) {
  Class &holder = *method.holder;
  const ClassFile &file = holder.file();
  auto slot = static_cast<jint>(method.index());
  const MethodInfo &info = file.methods[slot];

  ObjectArray *parameters = loadParameterTypes(method);
  Mirror *result = loadClassOfDescriptor(*holder.loader, resultOf(method.descriptor)).mirror();
  ObjectArray *exceptions = loadExceptionTypes(holder, info);
  jint modifiers = method.access & methodModifiers;
  String *signature = genericSignature(file, info.attributes);
  ByteArray *annotations = attributeBytes(file, info.attributes, "RuntimeVisibleAnnotations");
  ByteArray *parameterAnnotations =
      attributeBytes(file, info.attributes, "RuntimeVisibleParameterAnnotations");
  if (method.name == "<init>")
    return construct(constructorFields.constructor, holder.mirror(), parameters, exceptions, modifiers, slot,
                     signature, annotations, parameterAnnotations);
  return construct(methodFields.constructor, holder.mirror(), intern(method.name), parameters, result,
                   exceptions, modifiers, slot, signature, annotations, parameterAnnotations,
                   attributeBytes(file, info.attributes, "AnnotationDefault"));
}

Object *reflectConstantPool(Class &klass) {
  static constinit KnownMethod newPool("jdk/internal/reflect/ConstantPool", "<init>");
  static constinit KnownField<Mirror *> holder("jdk/internal/reflect/ConstantPool", "constantPoolOop");
  Object *pool = construct(newPool);
  holder.set(*pool, klass.mirror());
  return pool;
}

Field &fieldOf(Object &reflectedField) {
  return fieldFields.holderOf(reflectedField).fields[fieldFields.slotOf(reflectedField)];
}

Method &methodOf(Object &executable) {
  const MemberFields &fields = methodFields.describes(executable) ? methodFields : constructorFields;
  return fields.holderOf(executable).methods[fields.slotOf(executable)];
}

bool isTrustedFinal(const Field &field) {
  return field.isFinal() && (field.isStatic() || field.holder->isHidden || field.holder->isRecord);
}

} // namespace jaot
