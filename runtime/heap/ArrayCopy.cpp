// System.arraycopy.
#include "runtime/heap/Heap.h"
#include "runtime/heap/Shape.h"
#include "runtime/threads/Exceptions.h"

namespace jaot {

using namespace gc;

namespace {

constexpr std::string_view arrayStoreException = "java/lang/ArrayStoreException";

std::string elementName(const Class &arrayClass) {
  return arrayClass.kind == ClassKind::ObjectArray ? "object array" : arrayClass.component->externalName();
}

[[noreturn]] void raiseTypeMismatch(const Class &from, const Class &to) {
  if (!from.isArray())
    raise(arrayStoreException, "arraycopy: source type ", from.externalName(), " is not an array");
  if (!to.isArray())
    raise(arrayStoreException, "arraycopy: destination type ", to.externalName(), " is not an array");
  raise(arrayStoreException, "arraycopy: type mismatch: can not copy ", elementName(from), "[] into ",
        elementName(to), "[]");
}

[[noreturn]] void raiseElementMismatch(const Class &from, const Class &to) {
  if (!to.isSubtypeOf(from))
    raise(arrayStoreException, "arraycopy: type mismatch: can not copy ", from.externalName(), "[] into ",
          to.externalName(), "[]");
  raise(arrayStoreException, "arraycopy: element type mismatch: can not cast one of the elements of ",
        from.externalName(), "[] to the type of the destination array, ", to.externalName());
}

bool isWithin(const Array &array, jint index, jint count) {
  return index >= 0 && count >= 0 && jlong{index} + count <= array.length;
}

[[noreturn]] void raiseOutOfBounds(const Array &source, jint sourceIndex, const Array &target,
                                   jint targetIndex, jint count) {
  auto describe = [](std::string_view what, jlong index, const Array &array) {
    return concat(what, " index ", index, " out of bounds for ", elementName(*array.klass), '[', array.length,
                  ']');
  };
  std::string message;
  if (sourceIndex < 0)
    message = describe("source", sourceIndex, source);
  else if (targetIndex < 0)
    message = describe("destination", targetIndex, target);
  else if (count < 0)
    message = concat("length ", count, " is negative");
  else if (!isWithin(source, sourceIndex, count))
    message = describe("last source", jlong{sourceIndex} + count, source);
  else
    message = describe("last destination", jlong{targetIndex} + count, target);
  raise("java/lang/ArrayIndexOutOfBoundsException", "arraycopy: ", message);
}

/// The arrays are of different classes, so they do not overlap. What precedes a bad element stays copied.
[[gnu::noinline]] void copyCheckingEach(ObjectArray &source, jint sourceIndex, ObjectArray &target,
                                        jint targetIndex, jint count) {
  const Class &bound = *target.klass->component;
  for (jint i = 0; i < count; ++i) {
    Object *element = source.get(sourceIndex + i);
    if (element && !element->klass->isSubtypeOf(bound))
      raiseElementMismatch(*source.klass->component, bound);
    target.set(targetIndex + i, element);
  }
}

} // namespace

void copyReferences(Ref *target, const Ref *source, size_t count) {
  // A racing reader must never see half a reference. With every address and size a multiple of four, glibc's
  // memmove splits none.
  std::memmove(target, source, count * sizeof(Ref));
  markCards(addressOf(target), addressOf(target + count));
}

void copyArray(Object *source, jint sourceIndex, Object *target, jint targetIndex, jint count) {
  const Class &from = *nonNull(source).klass;
  const Class &to = *nonNull(target).klass;
  if (!from.isArray() || from.kind != to.kind || from.elementType != to.elementType) [[unlikely]]
    raiseTypeMismatch(from, to);
  auto &sourceArray = static_cast<Array &>(*source);
  auto &targetArray = static_cast<Array &>(*target);
  if (!isWithin(sourceArray, sourceIndex, count) || !isWithin(targetArray, targetIndex, count)) [[unlikely]]
    raiseOutOfBounds(sourceArray, sourceIndex, targetArray, targetIndex, count);

  if (from.kind == ClassKind::PrimitiveArray) {
    size_t data = layout::arrayDataOffset(from.elementType);
    unsigned shift = sizeShiftOf(from.elementType);
    std::memmove(&target->at<char>(data + (static_cast<size_t>(targetIndex) << shift)),
                 &source->at<char>(data + (static_cast<size_t>(sourceIndex) << shift)),
                 static_cast<size_t>(count) << shift);
    return;
  }
  auto &sourceObjects = static_cast<ObjectArray &>(*source);
  auto &targetObjects = static_cast<ObjectArray &>(*target);
  if (&from == &to || from.component->isSubtypeOf(*to.component))
    copyReferences(targetObjects.data() + targetIndex, sourceObjects.data() + sourceIndex, count);
  else
    copyCheckingEach(sourceObjects, sourceIndex, targetObjects, targetIndex, count);
}

} // namespace jaot
