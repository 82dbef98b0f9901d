// jdk.internal.misc.Unsafe: layout, classes and the rest of what is not a memory access.
#include "runtime/heap/Strings.h"
#include "runtime/loader/Messages.h"
#include "runtime/loader/Mirrors.h"
#include "runtime/natives/Native.h"
#include "runtime/reflection/Members.h"

#include <algorithm>
#include <cstdlib>
#include <vector>

namespace jaot {

namespace {

Field &checkedField(Object *reflected, bool mustBeStatic) {
  Field &field = fieldOf(nonNull(reflected));
  if (field.isStatic() != mustBeStatic)
    raise("java/lang/IllegalArgumentException");
  return field;
}

jlong objectFieldOffset(Object *, Object *field) { return checkedField(field, false).offset; }
jlong staticFieldOffset(Object *, Object *field) { return checkedField(field, true).offset; }
Object *staticFieldBase(Object *, Object *field) { return checkedField(field, true).staticBase(); }

jlong namedFieldOffset(Object *, Mirror *holder, String *name) {
  Field *field = classOf(nonNull(holder)).findField(toModifiedUtf8(nonNull(name)));
  if (!field || field->isInjected)
    raise("java/lang/InternalError");
  return field->offset;
}

Type elementTypeOf(Mirror *mirror) {
  Class &klass = classOf(nonNull(mirror));
  if (!klass.isArray())
    raise("java/lang/NoClassDefFoundError", "java/lang/InvalidClassException"); // As HotSpot does.
  return klass.elementType;
}

jint arrayBaseOffset(Object *, Mirror *array) {
  return static_cast<jint>(layout::arrayDataOffset(elementTypeOf(array)));
}
jint arrayIndexScale(Object *, Mirror *array) { return 1 << sizeShiftOf(elementTypeOf(array)); }

bool shouldBeInitialized(Object *, Mirror *mirror) { return !classOf(nonNull(mirror)).isInitialized(); }
void ensureClassInitialized(Object *, Mirror *mirror) { initializeClass(classOf(nonNull(mirror))); }

Object *allocateUnconstructed(Object *, Mirror *mirror) {
  Class &klass = classOf(nonNull(mirror));
  if (klass.isPrimitive())
    raise("java/lang/InstantiationException");
  if (klass.kind != ClassKind::Instance || klass.isAbstract())
    raise("java/lang/InstantiationException", klass.externalName());
  if (&klass == mirror->klass)
    raise("java/lang/IllegalAccessException", klass.externalName());
  initializeClass(klass);
  return allocateInstance(klass);
}

Mirror *defineFromBytes(Object *, String *name, ByteArray *array, jint offset, jint length, Object *loader,
                        Object *protectionDomain) {
  if (offset < 0 || length < 0 || jlong{offset} + length > nonNull(array).length)
    raise("java/lang/ArrayIndexOutOfBoundsException");
  // A copy, which no other thread can change while it is parsed.
  std::vector<uint8_t> bytes(array->data() + offset, array->data() + offset + length);
  std::string expectedName = name ? withSlashes(toModifiedUtf8(*name)) : "";
  return defineClass(loaderOf(loader),
                     {.bytes = bytes, .expectedName = expectedName, .protectionDomain = protectionDomain})
      .mirror();
}

jint loadAverage(Object *, DoubleArray *averages, jint count) { return getloadavg(averages->data(), count); }

/// UnsafeConstants gives no cache line size, so the JDK refuses these calls before they get here.
[[noreturn]] void refuseWriteback() {
  raise("java/lang/UnsupportedOperationException", "writing back cache lines is not supported");
}

} // namespace

JAOT_NATIVES("jdk/internal/misc/Unsafe", native<objectFieldOffset>("objectFieldOffset0"),
             native<namedFieldOffset>("objectFieldOffset1"), native<staticFieldOffset>("staticFieldOffset0"),
             native<staticFieldBase>("staticFieldBase0"), native<arrayBaseOffset>("arrayBaseOffset0"),
             native<arrayIndexScale>("arrayIndexScale0"), native<shouldBeInitialized>("shouldBeInitialized0"),
             native<ensureClassInitialized>("ensureClassInitialized0"),
             native<allocateUnconstructed>("allocateInstance"), native<defineFromBytes>("defineClass0"),
             native<[](Object *, Object *throwable) { raise(nonNull(throwable)); }>("throwException"),
             native<loadAverage>("getLoadAverage0"),
             native<[](Object *, jlong) { refuseWriteback(); }>("writeback0"),
             native<[](Object *) { refuseWriteback(); }>("writebackPreSync0"),
             native<[](Object *) { refuseWriteback(); }>("writebackPostSync0"));

} // namespace jaot
