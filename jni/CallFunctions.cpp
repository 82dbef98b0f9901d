// The JNI functions that call methods and make objects. A jmethodID is the address of a Method.
#include "jni/Entry.h"
#include "runtime/classfile/Descriptors.h"
#include "runtime/interpreter/Calls.h"
#include "runtime/interpreter/StreamedCalls.h"
#include "runtime/reflection/Members.h"

#include <bit>

namespace jaot::jni {
namespace {

using VaList = std::decay_t<va_list>;

template <bool IsStatic>
Method *findMethodId(Class &klass, const char *text, const char *descriptor) {
  std::string_view name = text ? text : "<init>";
  initializeClass(klass);
  Method *method =
      name.starts_with('<') ? klass.findMethod(name, descriptor) : lookUpMethod(klass, name, descriptor);
  if (method && method->isStatic() == IsStatic && method->descriptor == descriptor)
    return method;
  if (!lookUpMethod(klass, name, {}))
    raise("java/lang/NoSuchMethodError", name);
  raise("java/lang/NoSuchMethodError", IsStatic ? "static " : "", descriptorOfClassName(klass.name), '.',
        name, descriptor);
}

Method *fromReflected(Object &executable) {
  Method &method = methodOf(executable);
  initializeClass(*method.holder);
  return &method;
}

jlong takeArgument(const jvalue *&arguments, Type /*type*/) { return (arguments++)->j; }

/// Each kind of integer has a whole word to itself, and a float has been promoted to a double.
jlong takeArgument(VaList arguments, Type type) {
  if (type != Type::Float && type != Type::Double)
    return va_arg(arguments, jlong);
  jdouble number = va_arg(arguments, jdouble);
  return type == Type::Float ? std::bit_cast<jint>(static_cast<jfloat>(number))
                             : std::bit_cast<jlong>(number);
}

/// Leaves an exception pending, which is far quicker than throwing it. The result is zero then, and also if
/// there is none or it would be mistaken for a reference.
template <class Arguments>
Value call(Method &method, Method &selected, Object *receiver, Arguments arguments, Type wanted) {
  // HotSpot lets a static method be called as if it had a receiver.
  bool needsReceiver = !method.isStatic();
  unsigned position = 0;
  Value result = invokeStreamed(selected, method.shape, [&](Type type) -> Value {
    if (std::exchange(needsReceiver, false))
      return {.l = receiver};
    jlong bits = takeArgument(arguments, type);
    ++position;
    if (type != Type::Reference)
      return fromC({.j = bits}, type);
    if (vmOptions().checkJni) [[unlikely]]
      checkArgument(method, position - 1, reinterpret_cast<jobject>(bits));
    return {.l = decode(reinterpret_cast<jobject>(bits))};
  });
  Type type = method.resultType();
  bool isUsable = type != Type::Void && (type == Type::Reference) == (wanted == Type::Reference);
  return isUsable && !Thread::current().pendingException ? result : Value{};
}

template <class Result, class Arguments>
Result callSelected(Object &receiver, Method &method, Arguments arguments) {
  if (vmOptions().checkJni) [[unlikely]]
    checkCall(method, *receiver.klass, false, typeOf<Result>());
  return fromValue<Result>(
      call(method, selectMethod(*receiver.klass, method), &receiver, arguments, typeOf<Result>()));
}

template <class Result, class Arguments>
Result callNonvirtual(Object &receiver, Mirror * /*klass*/, Method &method, Arguments arguments) {
  if (vmOptions().checkJni) [[unlikely]]
    checkCall(method, *receiver.klass, false, typeOf<Result>());
  if (method.isAbstract())
    raise("java/lang/AbstractMethodError", '\'', method.externalName(), '\'');
  return fromValue<Result>(call(method, method, &receiver, arguments, typeOf<Result>()));
}

template <class Result, class Arguments>
Result callOnClass(Mirror *klass, Method &method, Arguments arguments) {
  if (vmOptions().checkJni) [[unlikely]]
    checkCall(method, klass ? classOf(*klass) : *method.holder, true, typeOf<Result>());
  return fromValue<Result>(call(method, method, nullptr, arguments, typeOf<Result>()));
}

Object *allocate(Class &klass) {
  if (klass.name == "java/lang/Class")
    raise("java/lang/IllegalAccessException", klass.externalName());
  if (klass.kind != ClassKind::Instance || klass.isAbstract())
    raise("java/lang/InstantiationException", klass.externalName());
  initializeClass(klass);
  return allocateInstance(klass);
}

template <class Arguments>
Object *newObject(Class &klass, Method &constructor, Arguments arguments) {
  if (vmOptions().checkJni) [[unlikely]]
    checkCall(constructor, klass, false, Type::Void);
  Object *object = allocate(klass);
  call(constructor, constructor, object, arguments, Type::Void);
  return Thread::current().pendingException ? nullptr : object;
}

/// The variadic form of a function, given the slot of the form that takes a va_list.
template <auto Slot, class Result, class... Leading>
Result forwardVariadic(JNIEnv *env, Leading... leading, jmethodID method, ...) {
  struct List {
    va_list arguments;
    ~List() { va_end(arguments); }
  } list;
  va_start(list.arguments, method);
  return (env->functions->*Slot)(env, leading..., method, list.arguments);
}

} // namespace

void defineCallFunctions(FunctionTable &table) {
  JAOT_JNI(GetMethodID, Full, findMethodId<false>);
  JAOT_JNI(GetStaticMethodID, Full, findMethodId<true>);
  JAOT_JNI(FromReflectedMethod, Full, fromReflected);
  JAOT_JNI(ToReflectedMethod, Full, [](Mirror *, Method &method, jboolean) { return reflectMethod(method); });
  JAOT_JNI(AllocObject, Full, allocate);

  JAOT_JNI(NewObjectA, Full, newObject<const jvalue *>);
  JAOT_JNI(NewObjectV, Full, newObject<VaList>);
  table.NewObject = forwardVariadic<&FunctionTable::NewObjectV, jobject, jclass>;

#define JAOT_JNI_FORMS(name, function, T, CType, ...)                                                        \
  JAOT_JNI(name##A, Full, function<T, const jvalue *>);                                                      \
  JAOT_JNI(name##V, Full, function<T, VaList>);                                                              \
  table.name = forwardVariadic<&FunctionTable::name##V, CType, __VA_ARGS__>
#define JAOT_JNI_CALLS(Kind, T, CType)                                                                       \
  JAOT_JNI_FORMS(Call##Kind##Method, callSelected, T, CType, jobject);                                       \
  JAOT_JNI_FORMS(CallNonvirtual##Kind##Method, callNonvirtual, T, CType, jobject, jclass);                   \
  JAOT_JNI_FORMS(CallStatic##Kind##Method, callOnClass, T, CType, jclass)
#define JAOT_JNI_PRIMITIVE_CALLS(Kind, T) JAOT_JNI_CALLS(Kind, T, T)
  JAOT_JNI_CALLS(Void, void, void);
  JAOT_JNI_CALLS(Object, Object *, jobject);
  JAOT_JNI_PRIMITIVES(JAOT_JNI_PRIMITIVE_CALLS);
}

} // namespace jaot::jni
