// java.lang.Class: names, supertypes, members and the attributes of the class itself.
#include "runtime/classfile/ByteReader.h"
#include "runtime/heap/Strings.h"
#include "runtime/loader/Messages.h"
#include "runtime/loader/Mirrors.h"
#include "runtime/natives/Native.h"
#include "runtime/reflection/Attributes.h"
#include "runtime/reflection/Members.h"

#include <algorithm>

namespace jaot {
namespace {

constexpr jint latestClassFileVersion = 69;

constinit KnownClass fieldClass("java/lang/reflect/Field");
constinit KnownClass methodClass("java/lang/reflect/Method");
constinit KnownClass constructorClass("java/lang/reflect/Constructor");
constinit KnownClass componentClass("java/lang/reflect/RecordComponent");

Mirror *forName(String *name, bool initialize, Object *loader, Mirror * /*caller*/) {
  std::string binaryName = toModifiedUtf8(nonNull(name));
  if (binaryName.contains('/'))
    raise("java/lang/ClassNotFoundException", binaryName);
  Class &klass = findClass(loaderOf(loader), withSlashes(binaryName));
  if (initialize)
    initializeClass(klass);
  return klass.mirror();
}

String *initClassName(Mirror *mirror) {
  static constinit KnownField<String *> nameField("java/lang/Class", "name");
  String *name = intern(classOf(*mirror).externalName());
  nameField.set(*mirror, name);
  return name;
}

Mirror *getSuperclass(Mirror *mirror) {
  Class &klass = classOf(*mirror);
  return klass.super && !klass.isInterface() ? klass.super->mirror() : nullptr;
}

ObjectArray *getInterfaces(Mirror *mirror) {
  const auto &interfaces = classOf(*mirror).interfaces;
  return newClassArray(std::vector<Class *>(interfaces.begin(), interfaces.end()));
}

Mirror *getPrimitiveClass(String *name) {
  std::string text = toModifiedUtf8(nonNull(name));
  for (char type : std::string_view("ZBCSIJFDV"))
    if (Class &klass = primitiveClass(static_cast<Type>(type)); klass.name == text)
      return klass.mirror();
  raise("java/lang/ClassNotFoundException", text);
}

String *getGenericSignature(Mirror *mirror) {
  Class &klass = classOf(*mirror);
  return hasClassFile(klass) ? genericSignature(klass.file(), klass.file().attributes) : nullptr;
}

ByteArray *classAttributeBytes(Mirror &mirror, std::string_view name) {
  Class &klass = classOf(mirror);
  return hasClassFile(klass) ? attributeBytes(klass.file(), klass.file().attributes, name) : nullptr;
}

jint getClassFileVersion(Mirror *mirror) {
  Class &klass = classOf(*mirror);
  if (!hasClassFile(klass))
    return latestClassFileVersion;
  return static_cast<jint>(uint32_t{klass.file().minorVersion} << 16 | klass.file().majorVersion);
}

jint getAccessFlags(Mirror *mirror) {
  Class &klass = classOf(nonNull(mirror));
  return klass.isPrimitive() ? Access::Public | Access::Final | Access::Abstract : klass.access;
}

/// The reflection objects of the members that pass the filter, in class-file order.
template <class Member, class Filter>
ObjectArray *reflectMembers(Class &klass, CompactSpan<Member> members, bool publicOnly, Class &element,
                            Object *(*reflect)(Member &), Filter filter) {
  if (hasClassFile(klass))
    linkClass(klass);
  auto isWanted = [&](const Member &member) {
    return (!publicOnly || (member.access & Access::Public)) && filter(member);
  };
  ObjectArray *result =
      allocateObjectArray(element, static_cast<jint>(std::ranges::count_if(members, isWanted)));
  jint index = 0;
  for (Member &member : members)
    if (isWanted(member))
      result->set(index++, reflect(member));
  return result;
}

ObjectArray *getDeclaredFields(Mirror *mirror, bool publicOnly) {
  Class &klass = classOf(*mirror);
  return reflectMembers(klass, klass.fields, publicOnly, fieldClass.get(), reflectField,
                        [](const Field &field) { return !field.isInjected; });
}

ObjectArray *getDeclaredMethods(Mirror *mirror, bool publicOnly) {
  Class &klass = classOf(*mirror);
  return reflectMembers(klass, klass.methods, publicOnly, methodClass.get(), reflectMethod,
                        [](const Method &method) { return !method.name.view().starts_with('<'); });
}

ObjectArray *getDeclaredConstructors(Mirror *mirror, bool publicOnly) {
  Class &klass = classOf(*mirror);
  return reflectMembers(klass, klass.methods, publicOnly, constructorClass.get(), reflectMethod,
                        [](const Method &method) { return method.name == "<init>"; });
}

/// Takes one record_component_info (JVMS 4.7.30).
Object *reflectRecordComponent(Class &record, ByteReader &reader) {
  const ClassFile &file = record.file();
  std::string_view name = file.pool.utf8(reader.u2());
  std::string_view descriptor = file.pool.utf8(reader.u2());
  Attributes attributes{reader.remaining()};
  for (unsigned count = reader.u2(); count > 0; --count) {
    reader.u2(); // The attribute's name.
    reader.take(reader.u4());
  }
  attributes.table = attributes.table.first(attributes.table.size() - reader.remaining().size());

  Object *component = allocateInstance(componentClass.get());
  auto set = [&](std::string_view field, Object *value) {
    component->store(component->klass->findField(field)->offset, value);
  };
  set("clazz", record.mirror());
  set("name", intern(name));
  set("type", loadClassOfDescriptor(*record.loader, descriptor).mirror());
  if (Method *accessor = lookUpMethod(record, name, concat("()", descriptor)))
    set("accessor", reflectMethod(*accessor));
  set("signature", genericSignature(file, attributes));
  set("annotations", attributeBytes(file, attributes, "RuntimeVisibleAnnotations"));
  set("typeAnnotations", attributeBytes(file, attributes, "RuntimeVisibleTypeAnnotations"));
  return component;
}

ObjectArray *getRecordComponents(Mirror *mirror) {
  Class &klass = classOf(*mirror);
  if (!klass.isRecord)
    return nullptr;
  initializeClass(componentClass.get());
  ByteReader reader(klass.file().attribute("Record"));
  ObjectArray *components = allocateObjectArray(componentClass.get(), reader.u2());
  for (jint index = 0; index < components->length; ++index)
    components->set(index, reflectRecordComponent(klass, reader));
  return components;
}

Object *getConstantPool(Mirror *mirror) {
  return hasClassFile(classOf(*mirror)) ? reflectConstantPool(classOf(*mirror)) : nullptr;
}

bool hasStaticInitializer(Mirror *mirror) {
  Class &klass = classOf(nonNull(mirror));
  initializeClass(klass);
  return klass.hasInitializer;
}

} // namespace

JAOT_NATIVES("java/lang/Object", native<[](Object *object) { return object->klass->mirror(); }>("getClass"));

JAOT_NATIVES(
    "java/lang/Class", native<forName>("forName0"), native<initClassName>("initClassName"),
    native<[](Mirror *mirror, Object *object) {
      return object && object->klass->isSubtypeOf(classOf(*mirror));
    }>("isInstance"),
    native<[](Mirror *mirror, Mirror *other) {
      return mirror == other || classOf(nonNull(other)).isSubtypeOf(classOf(*mirror));
    }>("isAssignableFrom"),
    native<[](Mirror *mirror) -> bool { return classOf(*mirror).isHidden; }>("isHidden"),
    native<[](Mirror *mirror) -> bool { return classOf(*mirror).isRecord; }>("isRecord0"),
    native<getSuperclass>("getSuperclass"), native<getInterfaces>("getInterfaces0"),
    native<getPrimitiveClass>("getPrimitiveClass"), native<getGenericSignature>("getGenericSignature0"),
    native<[](Mirror *mirror) { return classAttributeBytes(*mirror, "RuntimeVisibleAnnotations"); }>(
        "getRawAnnotations"),
    native<[](Mirror *mirror) { return classAttributeBytes(*mirror, "RuntimeVisibleTypeAnnotations"); }>(
        "getRawTypeAnnotations"),
    native<getConstantPool>("getConstantPool"), native<getDeclaredFields>("getDeclaredFields0"),
    native<getDeclaredMethods>("getDeclaredMethods0"),
    native<getDeclaredConstructors>("getDeclaredConstructors0"),
    native<getRecordComponents>("getRecordComponents0"), native<getClassFileVersion>("getClassFileVersion0"),
    native<getAccessFlags>("getClassAccessFlagsRaw0"));

JAOT_NATIVES("jdk/internal/reflect/Reflection", native<getAccessFlags>("getClassAccessFlags"));

JAOT_NATIVES("java/io/ObjectStreamClass", native<[] {}>("initNative"),
             native<hasStaticInitializer>("hasStaticInitializer"));

} // namespace jaot
