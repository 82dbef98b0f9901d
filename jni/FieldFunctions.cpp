// The JNI functions for fields. A jfieldID is the address of a Field.
#include "jni/Entry.h"
#include "runtime/interpreter/Calls.h"
#include "runtime/reflection/Members.h"

namespace jaot::jni {
namespace {

template <bool IsStatic>
Field *findFieldId(Class &klass, const char *name, const char *descriptor) {
  initializeClass(klass);
  Field *field = *descriptor ? lookUpField(klass, name, descriptor) : nullptr;
  if (field && field->isStatic() == IsStatic)
    return field;
  if (IsStatic)
    raise("java/lang/NoSuchFieldError", name);
  raise("java/lang/NoSuchFieldError", klass.externalName(), '.', name, ' ', descriptor);
}

Field *fromReflected(Object &reflected) {
  Field &field = fieldOf(reflected);
  initializeClass(*field.holder);
  return &field;
}

/// The object that has the field, given an instance for an instance field and a class for a static one.
template <class T, class Target>
Object &baseOf(Target &target, const Field &field) {
  if constexpr (std::is_same_v<Target, Class>) {
    if (vmOptions().checkJni) [[unlikely]]
      checkFieldAccess(field, target, true, typeOf<T>());
    return *field.staticBase();
  } else {
    if (vmOptions().checkJni) [[unlikely]]
      checkFieldAccess(field, *target.klass, false, typeOf<T>());
    return target;
  }
}

template <class T, class Target>
T get(Target &target, const Field &field) {
  return baseOf<T>(target, field).template load<T>(field.offset);
}

template <class T, class Target>
void set(Target &target, const Field &field, T value) {
  Object &base = baseOf<T>(target, field);
  if constexpr (std::is_same_v<T, jboolean>)
    value &= 1;
  if constexpr (std::is_pointer_v<T>)
    if (vmOptions().checkJni) [[unlikely]]
      checkValue(value, *field.holder, field.descriptor, "value");
  base.store(field.offset, value);
  if (field.isVolatile())
    std::atomic_thread_fence(std::memory_order_seq_cst);
}

} // namespace

void defineFieldFunctions(FunctionTable &table) {
  JAOT_JNI(GetFieldID, Full, findFieldId<false>);
  JAOT_JNI(GetStaticFieldID, Full, findFieldId<true>);
  JAOT_JNI(FromReflectedField, Full, fromReflected);
  JAOT_JNI(ToReflectedField, Full, [](Mirror *, Field &field, jboolean) { return reflectField(field); });

#define JAOT_JNI_ACCESSORS(Kind, T, mode)                                                                    \
  JAOT_JNI(Get##Kind##Field, mode, get<T, Object>);                                                          \
  JAOT_JNI(Set##Kind##Field, mode, set<T, Object>);                                                          \
  JAOT_JNI(GetStatic##Kind##Field, Leaf, get<T, Class>);                                                     \
  JAOT_JNI(SetStatic##Kind##Field, Leaf, set<T, Class>)
#define JAOT_JNI_PRIMITIVE_ACCESSORS(Kind, T) JAOT_JNI_ACCESSORS(Kind, T, Pinned)
  JAOT_JNI_ACCESSORS(Object, Object *, Leaf);
  JAOT_JNI_PRIMITIVES(JAOT_JNI_PRIMITIVE_ACCESSORS);
}

} // namespace jaot::jni
