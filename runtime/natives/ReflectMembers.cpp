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

jlong convertToBits(Object *argument, Mirror *declared) {
  return convertArgument(argument,
                         classOf(*declared).isPrimitive() ? classOf(*declared).elementType : Type::Reference,
                         *declared)
      .j;
}

// A Callee keeps its Method as an address, which fits in an int, and keeps the class alive beside it.
jint addressOfMethod(Object *executable) {
  return static_cast<jint>(reinterpret_cast<uintptr_t>(&methodOf(*executable)));
}

Method &methodAt(jint address) {
  return *reinterpret_cast<Method *>(uintptr_t{static_cast<uint32_t>(address)});
}

Method &selectFor(Method &method, Object *receiver) {
  return method.isStatic() ? method : selectMethod(*receiver->klass, method);
}

/// The accessor has checked the receiver and the number of arguments. A primitive result comes as the bits of
/// its slot, for Java to box. What the method throws is left pending.
template <class Result>
Result invokeWithBoxes(jint address, ObjectArray *types, Object *receiver, ObjectArray *boxes) {
  Method &method = methodAt(address);
  jint index = method.isStatic() ? 0 : -1;
  return fromValue<Result>(invokeStreamed(selectFor(method, receiver), method.shape, [&](Type type) -> Value {
    jint position = index++;
    if (position < 0)
      return {.l = receiver};
    return convertArgument(boxes->get(position), type, *static_cast<Mirror *>(types->get(position)));
  }));
}

/// For the interpreter. Compiled code makes this call itself.
template <class Result>
Result invokeWithRegisters(jint address, jlong w0, jlong w1, jlong w2, jlong w3, jlong w4, jlong w5,
                           jdouble d0, jdouble d1, jdouble d2, jdouble d3) {
  Method &method = methodAt(address);
  const Value words[] = {{.j = w0}, {.j = w1}, {.j = w2}, {.j = w3}, {.j = w4}, {.j = w5}};
  const Value floats[] = {{.d = d0}, {.d = d1}, {.d = d2}, {.d = d3}};
  const Value *nextWord = words;
  const Value *nextFloat = floats;
  return fromValue<Result>(invokeStreamed(selectFor(method, words[0].l), method.shape, [&](Type type) {
    return type == Type::Float || type == Type::Double ? *nextFloat++ : *nextWord++;
  }));
}

} // namespace

JAOT_NATIVES("java/lang/reflect/Executable", native<getParameters>("getParameters0"),
             native<getMethodTypeAnnotations>("getTypeAnnotationBytes0"));
JAOT_NATIVES("java/lang/reflect/Field", native<getFieldTypeAnnotations>("getTypeAnnotationBytes0"));
JAOT_NATIVES("jdk/internal/reflect/Reflection",
             native<[](Object *method) -> bool { return methodOf(*method).isCallerSensitive; }>(
                 "isMarkedCallerSensitive"));
JAOT_NATIVES("jdk/internal/reflect/Callee", native<addressOfMethod>("addressOfMember"),
             native<convertToBits>("convert"),
             native<[](Object *object) { return std::bit_cast<jlong>(object); }>("addressOf"),
             native<invokeWithBoxes<Object *>>("invokeForReference"),
             native<invokeWithBoxes<jlong>>("invokeForBits"),
             native<invokeWithRegisters<Object *>>("callForReference"),
             native<invokeWithRegisters<jlong>>("callForWord"),
             native<invokeWithRegisters<jdouble>>("callForFloat"));

} // namespace jaot
