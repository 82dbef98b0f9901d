// java.lang.reflect.Array.
#include "runtime/loader/Mirrors.h"
#include "runtime/natives/Native.h"
#include "runtime/reflection/Boxes.h"

namespace jaot {
namespace {

constexpr jint maxDimensions = 255; // JVMS 4.4.1
constexpr std::string_view illegalArgument = "java/lang/IllegalArgumentException";

Array &checkArray(Object *object) {
  if (!nonNull(object).klass->isArray())
    raise(illegalArgument, "Argument is not an array");
  return static_cast<Array &>(*object);
}

Array &checkPrimitiveArray(Object *object) {
  Array &array = checkArray(object);
  if (array.klass->kind != ClassKind::PrimitiveArray)
    raise(illegalArgument, "Argument is not an array of primitive type");
  return array;
}

size_t elementOffset(const Array &array, jint index) {
  if (index < 0 || index >= array.length)
    raise("java/lang/ArrayIndexOutOfBoundsException");
  Type type = array.klass->elementType;
  return layout::arrayDataOffset(type) + (static_cast<size_t>(index) << sizeShiftOf(type));
}

[[noreturn]] void raiseMismatch() { raise(illegalArgument, "argument type mismatch"); }

Value checkedWiden(Value value, Type from, Type to) {
  if (!widens(from, to))
    raiseMismatch();
  return widen(value, from, to);
}

Object *get(Object *object, jint index) {
  Array &array = checkArray(object);
  Type type = array.klass->elementType;
  Value value = loadValue(array, elementOffset(array, index), type);
  return type == Type::Reference ? value.l : newBox(type, value);
}

template <class T>
T getPrimitive(Object *object, jint index) {
  Array &array = checkPrimitiveArray(object);
  Type type = array.klass->elementType;
  return fromValue<T>(checkedWiden(loadValue(array, elementOffset(array, index), type), type, typeOf<T>()));
}

void set(Object *object, jint index, Object *value) {
  Array &array = checkArray(object);
  Type type = array.klass->elementType;
  if (type != Type::Reference && !value)
    raise(illegalArgument);
  size_t offset = elementOffset(array, index);
  if (type == Type::Reference) {
    if (value && !value->klass->isSubtypeOf(*array.klass->component))
      raise(illegalArgument, "array element type mismatch");
    return array.store(offset, value);
  }
  std::optional<Value> unboxed = unbox(*value, type);
  if (!unboxed)
    raiseMismatch();
  storeValue(array, offset, type, *unboxed);
}

template <class T>
void setPrimitive(Object *object, jint index, T value) {
  Array &array = checkPrimitiveArray(object);
  Type type = array.klass->elementType;
  size_t offset = elementOffset(array, index);
  storeValue(array, offset, type, checkedWiden(toValue(value), typeOf<T>(), type));
}

Class &arrayClassWith(Class &component, std::span<const jint> lengths) {
  for (jint length : lengths)
    if (length < 0)
      raise("java/lang/NegativeArraySizeException", length);
  bool isVoid = component.isPrimitive() && component.elementType == Type::Void;
  size_t dimensions = component.isArray() ? component.name.view().find_first_not_of('[') : 0;
  if (isVoid || dimensions + lengths.size() > maxDimensions)
    raise(illegalArgument);
  Class *klass = &component;
  for (size_t added = 0; added < lengths.size(); ++added)
    klass = klass->arrayClass ? klass->arrayClass.get() : &arrayClassOf(*klass);
  return *klass;
}

Array *newArray(Mirror *component, jint length) {
  return allocateArray(arrayClassWith(classOf(nonNull(component)), {&length, 1}), length);
}

Array *multiNewArray(Mirror *component, IntArray *dimensions) {
  Class &element = classOf(nonNull(component));
  if (nonNull(dimensions).length == 0 || dimensions->length > maxDimensions)
    raise(illegalArgument);
  // A copy, which no other thread can change after the check.
  std::vector<jint> lengths(dimensions->data(), dimensions->data() + dimensions->length);
  return allocateMultiArray(arrayClassWith(element, lengths), lengths);
}

} // namespace

JAOT_NATIVES("java/lang/reflect/Array",
             native<[](Object *array) { return checkArray(array).length; }>("getLength"), native<get>("get"),
             native<getPrimitive<jboolean>>("getBoolean"), native<getPrimitive<jbyte>>("getByte"),
             native<getPrimitive<jchar>>("getChar"), native<getPrimitive<jshort>>("getShort"),
             native<getPrimitive<jint>>("getInt"), native<getPrimitive<jlong>>("getLong"),
             native<getPrimitive<jfloat>>("getFloat"), native<getPrimitive<jdouble>>("getDouble"),
             native<set>("set"), native<setPrimitive<jboolean>>("setBoolean"),
             native<setPrimitive<jbyte>>("setByte"), native<setPrimitive<jchar>>("setChar"),
             native<setPrimitive<jshort>>("setShort"), native<setPrimitive<jint>>("setInt"),
             native<setPrimitive<jlong>>("setLong"), native<setPrimitive<jfloat>>("setFloat"),
             native<setPrimitive<jdouble>>("setDouble"), native<newArray>("newArray"),
             native<multiNewArray>("multiNewArray"));

} // namespace jaot
