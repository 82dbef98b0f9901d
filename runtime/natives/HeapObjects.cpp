// The natives of java.lang that are the heap's business.
#include "runtime/heap/Strings.h"
#include "runtime/natives/Native.h"

namespace jaot {

namespace {

constinit KnownClass cloneable{"java/lang/Cloneable"};

Object *cloneIfAllowed(Object *object) {
  // A copy of a Reference would share its place in the collector's lists.
  const Class &klass = *object->klass;
  if (!klass.isArray() && (!klass.isSubtypeOf(cloneable.get()) || klass.referenceKind != ReferenceKind::None))
    raise("java/lang/CloneNotSupportedException", klass.externalName());
  return cloneObject(*object);
}

jint identityHashOrZero(Object *object) { return object ? identityHash(*object) : 0; }

jlong freeMemory(Object *) {
  HeapUsage usage = heapUsage();
  return static_cast<jlong>(usage.committed - usage.used);
}

} // namespace

JAOT_NATIVES("java/lang/Object", native<cloneIfAllowed>("clone"), native<identityHashOrZero>("hashCode"));

JAOT_NATIVES("java/lang/System", native<copyArray>("arraycopy"),
             native<identityHashOrZero>("identityHashCode"));

JAOT_NATIVES("java/lang/String", native<[](String *string) { return intern(*string); }>("intern"));

JAOT_NATIVES("java/lang/Runtime", native<[](Object *) { collectGarbage(); }>("gc"),
             native<freeMemory>("freeMemory"),
             native<[](Object *) { return static_cast<jlong>(heapUsage().committed); }>("totalMemory"),
             native<[](Object *) { return static_cast<jlong>(heapUsage().maximum); }>("maxMemory"));

} // namespace jaot
