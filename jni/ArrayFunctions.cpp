// The JNI functions for arrays.
//
// Get<Type>ArrayElements copies, as HotSpot does, since libraries rely on JNI_ABORT to discard their changes.
// A critical region gives the array's own memory and holds up no collection.
#include "jni/Entry.h"
#include "runtime/heap/Heap.h"
#include "runtime/loader/Loading.h"

#include <cstdlib>
#include <optional>

namespace jaot::jni {
namespace {

void checkIndex(const Array &array, jsize index) {
  if (index < 0 || index >= array.length)
    raise(*newArrayIndexException(index, array.length));
}

Object *getElement(ObjectArray &array, jsize index) {
  checkIndex(array, index);
  return array.get(index);
}

void setElement(ObjectArray &array, jsize index, Object *value) {
  checkIndex(array, index);
  if (value && !value->klass->isSubtypeOf(*array.klass->component))
    raise("java/lang/ArrayStoreException", "type mismatch: can not store ", value->klass->externalName(),
          " to ", array.klass->component->externalName(), '[', index, ']');
  array.set(index, value);
}

ObjectArray *newObjectArray(jsize length, Class &element, Object *initial) {
  // The specification is silent, but HotSpot does this.
  if (Class &innermost = *element.elementClass().self; !innermost.isPrimitive())
    initializeClass(innermost);
  ObjectArray *array = allocateObjectArray(element, length);
  for (jsize index = 0; initial && index < length; ++index)
    setElement(*array, index, initial);
  return array;
}

void checkRegion(const Array &array, jsize start, jsize count) {
  constexpr std::string_view exception = "java/lang/ArrayIndexOutOfBoundsException";
  if (count < 0)
    raise(exception, "Length ", count, " is negative");
  if (start < 0 || start > array.length - count)
    raise(exception, "Array region ", start, "..", jlong{start} + count, " out of bounds for length ",
          array.length);
}

template <class T>
void getRegion(PrimitiveArray<T> &array, jsize start, jsize count, T *buffer) {
  checkRegion(array, start, count);
  std::copy_n(array.data() + start, count, buffer);
}

template <class T>
void setRegion(PrimitiveArray<T> &array, jsize start, jsize count, const T *buffer) {
  checkRegion(array, start, count);
  std::copy_n(buffer, count, array.data() + start);
}

template <class T>
T *getElements(PrimitiveArray<T> &array, jboolean *isCopy) {
  auto *copy = static_cast<T *>(std::malloc(std::max(array.length, 1) * sizeof(T)));
  if (!copy)
    return nullptr;
  std::copy_n(array.data(), array.length, copy);
  if (isCopy)
    *isCopy = JNI_TRUE;
  return copy;
}

template <class T>
void releaseElements(PrimitiveArray<T> &array, T *copy, jint mode) {
  if (mode != JNI_ABORT)
    std::copy_n(copy, array.length, array.data());
  if (mode != JNI_COMMIT)
    std::free(copy);
}

void *dataOf(Array &array) { return &array.at<char>(layout::arrayDataOffset(array.klass->elementType)); }

/// The thread is still safe only if the reference was direct, and then the array is pinned already.
void *getCritical(Array &array, jboolean *isCopy) {
  if (Thread::current().state.load(std::memory_order_relaxed) == ThreadState::Running) [[unlikely]] {
    if (vmOptions().checkJni && array.klass->kind != ClassKind::PrimitiveArray)
      reportMisuse("expected an array of primitives");
    pinObject(array);
    JniThread::current().pinnedArrays.push_back(&array);
  }
  if (isCopy)
    *isCopy = JNI_FALSE;
  return dataOf(array);
}

/// The reference need not be of the same kind as the one that began the region.
void releaseCritical(Array &array, void * /*data*/, jint /*mode*/) {
  std::vector<Array *> &pinned = JniThread::current().pinnedArrays;
  auto found = std::ranges::find(pinned, &array);
  if (found == pinned.end()) [[likely]]
    return;
  pinned.erase(found);
  std::optional<NativeReentry> reentry;
  if (Thread::current().state.load(std::memory_order_relaxed) == ThreadState::Safe)
    reentry.emplace();
  unpinObject(array);
}

} // namespace

void defineArrayFunctions(FunctionTable &table) {
  JAOT_JNI(GetArrayLength, Pinned, [](Array &array) { return array.length; });
  JAOT_JNI(NewObjectArray, Full, newObjectArray);
  JAOT_JNI(GetObjectArrayElement, Full, getElement);
  JAOT_JNI(SetObjectArrayElement, Full, setElement);
  JAOT_JNI(GetPrimitiveArrayCritical, Pinned, getCritical);
  JAOT_JNI(ReleasePrimitiveArrayCritical, Pinned, releaseCritical);

#define JAOT_JNI_ARRAYS(Kind, T)                                                                             \
  JAOT_JNI(New##Kind##Array, Full, allocatePrimitiveArray<T>);                                               \
  JAOT_JNI(Get##Kind##ArrayRegion, Full, getRegion<T>);                                                      \
  JAOT_JNI(Set##Kind##ArrayRegion, Full, setRegion<T>);                                                      \
  JAOT_JNI(Get##Kind##ArrayElements, Pinned, getElements<T>);                                                \
  JAOT_JNI(Release##Kind##ArrayElements, Pinned, releaseElements<T>)
  JAOT_JNI_PRIMITIVES(JAOT_JNI_ARRAYS);
}

} // namespace jaot::jni
