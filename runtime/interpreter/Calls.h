// Typed calls from C++ into Java. Arguments must have the C++ types of the Java parameters: a jlong for a
// long.
#pragma once

#include "runtime/heap/Heap.h"
#include "runtime/interpreter/Interpreter.h"
#include "runtime/loader/Known.h"
#include "runtime/loader/Loading.h"
#include "runtime/loader/Resolution.h"

namespace jaot {

template <class T>
constexpr Type typeOf() {
  if constexpr (std::is_void_v<T>)
    return Type::Void;
  else if constexpr (std::is_convertible_v<T, const Object *>)
    return Type::Reference;
  else if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, jboolean>)
    return Type::Boolean;
  else if constexpr (std::is_same_v<T, jbyte>)
    return Type::Byte;
  else if constexpr (std::is_same_v<T, jchar>)
    return Type::Char;
  else if constexpr (std::is_same_v<T, jshort>)
    return Type::Short;
  else if constexpr (std::is_same_v<T, jint>)
    return Type::Int;
  else if constexpr (std::is_same_v<T, jlong>)
    return Type::Long;
  else if constexpr (std::is_same_v<T, jfloat>)
    return Type::Float;
  else {
    static_assert(std::is_same_v<T, jdouble>, "not a Java type");
    return Type::Double;
  }
}

template <class T>
Value toValue(T value) {
  if constexpr (typeOf<T>() == Type::Reference)
    return {.l = value};
  else if constexpr (typeOf<T>() == Type::Float)
    return {.f = value};
  else if constexpr (typeOf<T>() == Type::Double)
    return {.d = value};
  else
    return {.j = static_cast<jlong>(value)};
}

template <class T>
T fromValue([[maybe_unused]] Value value) {
  if constexpr (typeOf<T>() == Type::Reference)
    return static_cast<T>(value.l);
  else if constexpr (typeOf<T>() == Type::Float)
    return value.f;
  else if constexpr (typeOf<T>() == Type::Double)
    return value.d;
  else if constexpr (typeOf<T>() == Type::Long)
    return value.j;
  else if constexpr (typeOf<T>() != Type::Void)
    return static_cast<T>(value.i);
}

template <class Result = void, class... Arguments>
Result callExactly(Method &method, Arguments... arguments) {
  Value slots[2 * sizeof...(Arguments) + 1];
  [[maybe_unused]] unsigned count = 0;
  ((slots[count] = toValue(arguments), count += slotCountOf(typeOf<Arguments>())), ...);
  return fromValue<Result>(invoke(method, slots));
}

template <class Result = void, class... Arguments>
Result callStatic(const KnownMethod &method, Arguments... arguments) {
  initializeClass(*method.get().holder);
  return callExactly<Result>(method.get(), arguments...);
}

template <class Result = void, class... Arguments>
Result callVirtual(const KnownMethod &method, Object &receiver, Arguments... arguments) {
  return callExactly<Result>(selectMethod(*receiver.klass, method.get()), &receiver, arguments...);
}

template <class... Arguments>
Object *construct(const KnownMethod &constructor, Arguments... arguments) {
  Class &klass = *constructor.get().holder;
  initializeClass(klass);
  Object *object = allocateInstance(klass);
  callExactly(constructor.get(), object, arguments...);
  return object;
}

} // namespace jaot
