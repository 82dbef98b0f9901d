#include "runtime/loader/Mirrors.h"

#include "runtime/classfile/ByteReader.h"
#include "runtime/heap/Heap.h"
#include "runtime/heap/Strings.h"
#include "runtime/loader/Known.h"
#include "runtime/loader/Loader.h"
#include "runtime/loader/Loading.h"

#include <algorithm>

namespace jaot {
namespace {

constinit KnownClass objectClass("java/lang/Object");
constinit KnownClass classClass("java/lang/Class");
constinit KnownField<Compact<Class>> vmClass("java/lang/Class", "vmClass");
constinit KnownField<Object *> staticReferences("java/lang/Class", "staticReferences");
constinit KnownField<Object *> staticPrimitives("java/lang/Class", "staticPrimitives");
constinit KnownField<Object *> classLoaderField("java/lang/Class", "classLoader");
constinit KnownField<Object *> moduleField("java/lang/Class", "module");
constinit KnownField<Object *> componentTypeField("java/lang/Class", "componentType");
constinit KnownField<Object *> protectionDomainField("java/lang/Class", "protectionDomain");
constinit KnownField<Object *> classDataField("java/lang/Class", "classData");
constinit KnownField<jchar> modifiersField("java/lang/Class", "modifiers");
constinit KnownField<jboolean> primitiveField("java/lang/Class", "primitive");
constinit KnownField<Object *> keptByClass("java/lang/Class", "keptAlive");
constinit KnownField<Object *> keptByLoader("java/lang/ClassLoader", "keptAlive");

/// As Class.getModifiers has them: a nested class's are in its InnerClasses entry.
jchar modifiersOf(const Class &klass) {
  if (klass.isArray())
    return (modifiersField.get(*klass.component->mirror()) &
            (Access::Public | Access::Private | Access::Protected)) |
           Access::Abstract | Access::Final;
  if (klass.isPrimitive())
    return klass.access;
  const ClassFile &file = klass.file();
  uint16_t access = klass.access;
  for (const InnerClass &entry : file.innerClasses())
    if (file.pool.text(entry.inner) == file.name()) {
      access = entry.access;
      break;
    }
  return access & ~(Access::Super | Access::Module);
}

void allocateStatics(const Class &klass, Mirror &mirror) {
  jint references = 0;
  jint words = 0;
  for (const Field &field : klass.fields) {
    if (!field.isStatic())
      continue;
    if (field.type == Type::Reference)
      ++references;
    else
      words = std::max(
          words, static_cast<jint>((field.offset - layout::arrayDataOffset(Type::Long)) / sizeof(jlong) + 1));
  }
  if (references)
    staticReferences.set(mirror, allocateObjectArray(objectClass.get(), references));
  if (words)
    staticPrimitives.set(mirror, allocatePrimitiveArray<jlong>(words));
}

void storeConstant(const Field &field, const ConstantPool &pool, uint16_t index) {
  Object &base = *field.staticBase();
  switch (field.type) {
  case Type::Boolean: return base.store<uint8_t>(field.offset, pool.bits32(index) & 1);
  case Type::Byte: return base.store(field.offset, static_cast<uint8_t>(pool.bits32(index)));
  case Type::Char:
  case Type::Short: return base.store(field.offset, static_cast<uint16_t>(pool.bits32(index)));
  case Type::Int:
  case Type::Float: return base.store(field.offset, pool.bits32(index));
  case Type::Long:
  case Type::Double: return base.store(field.offset, pool.bits64(index));
  case Type::Reference: return base.store(field.offset, intern(pool.text(index)));
  case Type::Void: break;
  }
}

void applyConstantValues(const Class &klass) {
  const ClassFile &file = klass.file();
  for (uint32_t index = 0; index < file.fields.size(); ++index)
    if (klass.fields[index].isStatic())
      if (Bytes value = file.fields[index].attributes.find(file.pool, "ConstantValue"); value.data())
        storeConstant(klass.fields[index], file.pool, readU2(value.data()));
}

/// The list is of pairs: an object, and the rest.
void prepend(Object *kept, Object &keeper, const KnownField<Object *> &list) {
  ObjectArray *pair = allocateObjectArray(objectClass.get(), 2);
  pair->set(0, kept);
  Ref &head = keeper.at<Ref>(list.field().offset);
  Ref rest = std::atomic_ref(head).load();
  do
    pair->set(1, rest.get());
  while (!std::atomic_ref(head).compare_exchange_weak(rest, Ref::to(pair)));
  markCard(&head);
}

} // namespace

Class &classOf(Mirror &mirror) { return *vmClass.get(mirror); }

Object *Field::staticBase() const {
  return (type == Type::Reference ? staticReferences : staticPrimitives).get(*holder->mirror());
}

Mirror &createMirror(Class &klass, Object *protectionDomain, Object *classData) {
  auto &mirror = *static_cast<Mirror *>(allocateInstance(classClass.get()));
  klass.mirrorHandle =
      Handle::make(&mirror, klass.canUnload ? HandleKind::WeakInFullCollection : HandleKind::Strong);
  vmClass.set(mirror, &klass);
  classLoaderField.set(mirror, classLoaderOf(*klass.loader));
  modifiersField.set(mirror, modifiersOf(klass));
  primitiveField.set(mirror, klass.isPrimitive());
  protectionDomainField.set(mirror, protectionDomain);
  classDataField.set(mirror, classData);
  updateModuleOfMirror(klass);
  if (klass.isArray()) {
    componentTypeField.set(mirror, klass.component->mirror());
    keepAlive(klass, *klass.component);
  } else if (!klass.isPrimitive()) {
    allocateStatics(klass, mirror);
    applyConstantValues(klass);
  }
  return mirror;
}

void updateModuleOfMirror(Class &klass) { moduleField.set(*klass.mirror(), klass.module->object()); }

void keepAlive(const Class &kept, const Class &keeper) {
  if (kept.canUnload)
    prepend(kept.mirror(), *keeper.mirror(), keptByClass);
}

void keepAlive(Object &kept, const Loader &keeper) {
  if (Object *classLoader = classLoaderOf(keeper))
    prepend(&kept, *classLoader, keptByLoader);
}

} // namespace jaot
