// jdk.internal.reflect.ConstantPool, through which the JDK parses annotations. Each method gets the mirror of
// the pool's class after its receiver.
#include "runtime/heap/Strings.h"
#include "runtime/loader/Mirrors.h"
#include "runtime/natives/Native.h"
#include "runtime/reflection/Attributes.h"
#include "runtime/reflection/Members.h"

#include <bit>

namespace jaot {
namespace {

using Tag = ConstantTag;

const ConstantPool &poolOf(Mirror *holder) { return classOf(*holder).file().pool; }

uint16_t checkMemberRef(const ConstantPool &pool, jint index) {
  return checkConstant(pool, index, {Tag::FieldRef, Tag::MethodRef, Tag::InterfaceMethodRef});
}

ObjectArray *newStringArray(std::initializer_list<std::string_view> texts) {
  static constinit KnownClass stringClass("java/lang/String");
  ObjectArray *array = allocateObjectArray(stringClass.get(), static_cast<jint>(texts.size()));
  jint index = 0;
  for (std::string_view text : texts)
    array->set(index++, newString(text));
  return array;
}

template <bool Load>
Class *classAt(Mirror *holder, uint16_t index) {
  return Load ? &resolveClass(classOf(*holder), index) : peekResolvedClass(classOf(*holder), index);
}

template <bool Load>
Mirror *getClass(Object * /*pool*/, Mirror *holder, jint index) {
  Class *klass = classAt<Load>(holder, checkConstant(poolOf(holder), index, {Tag::Class}));
  return klass ? klass->mirror() : nullptr;
}

template <bool Load>
Object *getMethod(Object * /*pool*/, Mirror *holder, jint index) {
  const ConstantPool &pool = poolOf(holder);
  MemberRef ref = pool.member(checkConstant(pool, index, {Tag::MethodRef, Tag::InterfaceMethodRef}));
  Class *owner = classAt<Load>(holder, ref.owner);
  if (!owner)
    return nullptr;
  Method *method = lookUpMethod(*owner, ref.name, ref.descriptor);
  if (!method)
    raise("java/lang/RuntimeException", "Unable to look up method in target class");
  return reflectMethod(*method);
}

template <bool Load>
Object *getField(Object * /*pool*/, Mirror *holder, jint index) {
  const ConstantPool &pool = poolOf(holder);
  MemberRef ref = pool.member(checkConstant(pool, index, {Tag::FieldRef}));
  Class *owner = classAt<Load>(holder, ref.owner);
  if (!owner)
    return nullptr;
  Field *field = lookUpField(*owner, ref.name, ref.descriptor);
  if (!field)
    raise("java/lang/RuntimeException", "Unable to look up field in target class");
  return reflectField(*field);
}

ObjectArray *getMemberRefInfo(Object * /*pool*/, Mirror *holder, jint index) {
  const ConstantPool &pool = poolOf(holder);
  MemberRef ref = pool.member(checkMemberRef(pool, index));
  return newStringArray({pool.text(ref.owner), ref.name, ref.descriptor});
}

jint getClassRefIndex(Object * /*pool*/, Mirror *holder, jint index) {
  return poolOf(holder).member(checkMemberRef(poolOf(holder), index)).owner;
}

jint getNameAndTypeRefIndex(Object * /*pool*/, Mirror *holder, jint index) {
  const ConstantPool &pool = poolOf(holder);
  return indicesOfConstant(pool, checkConstant(pool, index,
                                               {Tag::FieldRef, Tag::MethodRef, Tag::InterfaceMethodRef,
                                                Tag::InvokeDynamic}))
      .second;
}

ObjectArray *getNameAndTypeRefInfo(Object * /*pool*/, Mirror *holder, jint index) {
  const ConstantPool &pool = poolOf(holder);
  auto [name, descriptor] = indicesOfConstant(pool, checkConstant(pool, index, {Tag::NameAndType}));
  return newStringArray({pool.utf8(name), pool.utf8(descriptor)});
}

template <class T, Tag Wanted>
T getNumber(Object * /*pool*/, Mirror *holder, jint index) {
  const ConstantPool &pool = poolOf(holder);
  if constexpr (sizeof(T) == sizeof(uint64_t))
    return std::bit_cast<T>(pool.bits64(checkConstant(pool, index, {Wanted})));
  else
    return std::bit_cast<T>(pool.bits32(checkConstant(pool, index, {Wanted})));
}

String *getString(Object * /*pool*/, Mirror *holder, jint index) {
  return intern(poolOf(holder).text(checkConstant(poolOf(holder), index, {Tag::String})));
}

String *getUtf8(Object * /*pool*/, Mirror *holder, jint index) {
  return newString(poolOf(holder).utf8(checkConstant(poolOf(holder), index, {Tag::Utf8})));
}

jbyte getTag(Object * /*pool*/, Mirror *holder, jint index) {
  return static_cast<jbyte>(poolOf(holder).tag(checkConstant(poolOf(holder), index, {})));
}

} // namespace

JAOT_NATIVES("jdk/internal/reflect/ConstantPool",
             native<[](Object *, Mirror *holder) -> jint { return poolOf(holder).size(); }>("getSize0"),
             native<getClass<true>>("getClassAt0"), native<getClass<false>>("getClassAtIfLoaded0"),
             native<getMethod<true>>("getMethodAt0"), native<getMethod<false>>("getMethodAtIfLoaded0"),
             native<getField<true>>("getFieldAt0"), native<getField<false>>("getFieldAtIfLoaded0"),
             native<getMemberRefInfo>("getMemberRefInfoAt0"), native<getClassRefIndex>("getClassRefIndexAt0"),
             native<getNameAndTypeRefIndex>("getNameAndTypeRefIndexAt0"),
             native<getNameAndTypeRefInfo>("getNameAndTypeRefInfoAt0"),
             native<getNumber<jint, Tag::Integer>>("getIntAt0"),
             native<getNumber<jlong, Tag::Long>>("getLongAt0"),
             native<getNumber<jfloat, Tag::Float>>("getFloatAt0"),
             native<getNumber<jdouble, Tag::Double>>("getDoubleAt0"), native<getString>("getStringAt0"),
             native<getUtf8>("getUTF8At0"), native<getTag>("getTagAt0"));

} // namespace jaot
