// java.lang.reflect's Executable and Field, and the calls behind Method.invoke and Constructor.newInstance.
#include "runtime/classfile/ByteReader.h"
#include "runtime/heap/Strings.h"
#include "runtime/interpreter/StreamedCalls.h"
#include "runtime/loader/Mirrors.h"
#include "runtime/natives/Native.h"
#include "runtime/reflection/Attributes.h"
#include "runtime/reflection/Boxes.h"
#include "runtime/reflection/Members.h"

namespace jaot {
namespace {

constexpr std::string_view typeAnnotations = "RuntimeVisibleTypeAnnotations";

ByteArray *getMethodTypeAnnotations(Object *executable) {
  Method &method = methodOf(*executable);
  const ClassFile &file = method.holder->file();
  return attributeBytes(file, file.methods[method.index()].attributes, typeAnnotations);
}

ByteArray *getFieldTypeAnnotations(Object *reflected) {
  Field &field = fieldOf(*reflected);
  const ClassFile &file = field.holder->file();
  return attributeBytes(file, file.fields[&field - field.holder->fields.begin()].attributes, typeAnnotations);
}

ObjectArray *getParameters(Object *executable) {
  static constinit KnownMethod newParameter("java/lang/reflect/Parameter", "<init>");
  Method &method = methodOf(*executable);
  const ClassFile &file = method.holder->file();
  Bytes contents = file.methods[method.index()].attributes.find(file.pool, "MethodParameters");
  if (contents.empty())
    return nullptr;
  ByteReader reader(contents);
  ObjectArray *parameters = allocateObjectArray(*newParameter.get().holder, reader.u1());
  for (jint index = 0; index < parameters->length; ++index) {
    uint16_t nameIndex = reader.u2();
    jint flags = reader.u2();
    String *name = nullptr;
    if (nameIndex)
      name = newString(file.pool.utf8(checkConstant(file.pool, nameIndex, {ConstantTag::Utf8})));
    parameters->set(index, construct(newParameter, name, flags, executable, index));
  }
  return parameters;
}

// The accessor turns the ClassCastException or NullPointerException of a bad argument into an
// IllegalArgumentException, knowing it by its stack trace.
[[noreturn, gnu::noinline]] void raiseMismatch(const Object &argument, const Class &wanted) {
  raise("java/lang/ClassCastException", "Cannot cast ", argument.klass->externalName(), " to ",
        wanted.externalName());
}

[[gnu::always_inline]] inline Value convertArgument(Object *argument, Type type, Mirror &declared) {
  if (type == Type::Reference) {
    if (!argument || argument->klass->isSubtypeOf(classOf(declared)))
      return {.l = argument};
  } else if (std::optional<Value> value = unbox(nonNull(argument), type)) {
    return *value;
  }
  raiseMismatch(*argument, classOf(declared));
}

/// The accessor has checked the receiver and the number of arguments. What the method throws is left pending.
Value invokeWithBoxes(Method &method, std::string_view shape, ObjectArray &types, Object *receiver,
                      ObjectArray *boxes) {
  jint index = 0;
  return invokeStreamed(method, shape, [&](Type type) -> Value {
    if (receiver)
      return {.l = std::exchange(receiver, nullptr)};
    Value value = convertArgument(boxes->get(index), type, *static_cast<Mirror *>(types.get(index)));
    ++index;
    return value;
  });
}

// An accessor keeps its Method as an address, which fits in an int, and keeps the class alive beside it.
jint addressOfMethod(Object *executable) {
  return static_cast<jint>(reinterpret_cast<uintptr_t>(&methodOf(*executable)));
}

Method &methodAt(jint address) {
  return *reinterpret_cast<Method *>(uintptr_t{static_cast<uint32_t>(address)});
}

/// A primitive result comes as the bits of its slot, for Java to box.
template <class Result>
Result invokeMethod(jint address, ObjectArray *types, Object *receiver, ObjectArray *arguments) {
  Method &method = methodAt(address);
  if (method.isStatic()) {
    initializeClass(*method.holder);
    receiver = nullptr;
  }
  Method &selected = receiver ? selectMethod(*receiver->klass, method) : method;
  return fromValue<Result>(invokeWithBoxes(selected, method.shape, *types, receiver, arguments));
}

/// Deserialization instantiates one class with the constructor of a superclass.
Object *instantiate(Mirror *instantiated, jint constructor, ObjectArray *types, ObjectArray *arguments) {
  Class &klass = classOf(*instantiated);
  if (klass.isAbstract()) [[unlikely]]
    raise("java/lang/InstantiationException", klass.externalName());
  initializeClass(klass);
  Object *object = allocateInstance(klass);
  Method &method = methodAt(constructor);
  invokeWithBoxes(method, method.shape, *types, object, arguments);
  return object;
}

} // namespace

JAOT_NATIVES("java/lang/reflect/Executable", native<getParameters>("getParameters0"),
             native<getMethodTypeAnnotations>("getTypeAnnotationBytes0"));
JAOT_NATIVES("java/lang/reflect/Field", native<getFieldTypeAnnotations>("getTypeAnnotationBytes0"));
JAOT_NATIVES("jdk/internal/reflect/DirectMethodHandleAccessor", native<addressOfMethod>("addressOf"),
             native<invokeMethod<Object *>>("invokeForReference"),
             native<invokeMethod<jlong>>("invokeForBits"));
JAOT_NATIVES("jdk/internal/reflect/DirectConstructorHandleAccessor", native<addressOfMethod>("addressOf"),
             native<instantiate>("instantiate"));

} // namespace jaot
