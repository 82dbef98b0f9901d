// Instances, arrays and clones.
#include "runtime/heap/Allocator.h"
#include "runtime/heap/Shape.h"
#include "runtime/interpreter/Calls.h"
#include "runtime/threads/Exceptions.h"

namespace jaot {

using namespace gc;

namespace {

constinit KnownMethod registerFinalizer{"java/lang/ref/Finalizer", "register"};

/// HotSpot's limit.
constexpr jint maxArrayLength = INT32_MAX - 2;

Object &newObject(Class &klass, size_t size) {
  Object &object = objectAt(allocate(size));
  object.klass = &klass;
  return object;
}

/// For an object that has lived through safepoints, when its caller will store into it with no barrier.
void markAllCards(const Object &object) { markCards(addressOf(&object), endOf(object)); }

[[gnu::noinline]] void registerForFinalization(Object &object) {
  callStatic(registerFinalizer, &object);
  markAllCards(object);
}

void checkNotNegative(jint length) {
  if (length < 0) [[unlikely]]
    raise("java/lang/NegativeArraySizeException", length);
}

Array *allocateDimensions(Class &arrayClass, std::span<const jint> lengths) {
  Array *array = allocateArray(arrayClass, lengths.front());
  if (lengths.size() == 1)
    return array;
  auto &rows = static_cast<ObjectArray &>(*array);
  try {
    for (jint i = 0; i < rows.length; ++i)
      rows.set(i, allocateDimensions(*arrayClass.component, lengths.subspan(1)));
  } catch (const JavaException &) {
    // The rows fill the heap, and one stale word on the stack would keep them all.
    std::fill_n(rows.data(), rows.length, Ref());
    throw;
  }
  return array;
}

} // namespace

Object *allocateInstance(Class &klass) {
  Object &object = newObject(klass, klass.instanceSize);
  if (klass.hasFinalizer) [[unlikely]]
    registerForFinalization(object);
  return &object;
}

Array *allocateArray(Class &arrayClass, jint length) {
  checkNotNegative(length);
  if (length > maxArrayLength) [[unlikely]]
    raiseOutOfMemory("Requested array size exceeds VM limit");
  auto &array = static_cast<Array &>(newObject(arrayClass, arraySize(arrayClass.elementType, length)));
  array.length = length;
  return &array;
}

Array *allocateMultiArray(Class &arrayClass, std::span<const jint> lengths) {
  // JVMS 6.5: even a length that follows a zero is checked.
  std::ranges::for_each(lengths, checkNotNegative);
  Array *array = allocateDimensions(arrayClass, lengths);
  markAllCards(*array);
  return array;
}

ObjectArray *allocateObjectArray(Class &element, jint length) {
  return static_cast<ObjectArray *>(allocateArray(arrayClassOf(element), length));
}

template <class T>
PrimitiveArray<T> *allocatePrimitiveArray(jint length) {
  return static_cast<PrimitiveArray<T> *>(allocateArray(arrayClassOf(primitiveClass(typeOf<T>())), length));
}

template BooleanArray *allocatePrimitiveArray(jint);
template ByteArray *allocatePrimitiveArray(jint);
template CharArray *allocatePrimitiveArray(jint);
template ShortArray *allocatePrimitiveArray(jint);
template IntArray *allocatePrimitiveArray(jint);
template LongArray *allocatePrimitiveArray(jint);
template FloatArray *allocatePrimitiveArray(jint);
template DoubleArray *allocatePrimitiveArray(jint);

Object *cloneObject(Object &original) {
  size_t size = objectSize(original);
  Object &copy = newObject(*original.klass, size);
  // The copy is young, so it needs no barrier.
  std::memcpy(&copy.at<char>(layout::headerSize), &original.at<char>(layout::headerSize),
              size - layout::headerSize);
  if (copy.klass->hasFinalizer) [[unlikely]]
    registerForFinalization(copy);
  return &copy;
}

size_t sizeOf(const Object &object) { return objectSize(object); }

} // namespace jaot
