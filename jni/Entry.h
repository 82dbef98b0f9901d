// Turns plain C++ functions over the VM's types into the functions of the JNIEnv table.
//
//   JAOT_JNI(GetSuperclass, Leaf, [](Class &klass) -> Mirror * { ... });
//
// The types of the table's slot say what C passes. A jobject becomes a pointer to an Object, or a reference
// if it may not be null; a jclass becomes a Class, and an ID its Method or Field. A result that is an Object
// becomes a local reference. A function that throws gives zero; a void one in a slot that has a status gives
// that status.
#pragma once

#include "jni/JniThread.h"
#include "runtime/loader/Mirrors.h"
#include "runtime/stack/StackWalker.h"
#include "runtime/threads/Exceptions.h"

#include <algorithm>

namespace jaot::jni {

using FunctionTable = JNINativeInterface_;

const FunctionTable &functionTable();
void defineReferenceFunctions(FunctionTable &table);
void defineObjectFunctions(FunctionTable &table);
void defineFieldFunctions(FunctionTable &table);
void defineCallFunctions(FunctionTable &table);
void defineArrayFunctions(FunctionTable &table);
void defineStringFunctions(FunctionTable &table);
void defineBindingFunctions(FunctionTable &table);

/// How much of the VM a function needs.
enum class Mode {
  Pinned, // Only the primitive contents of its arguments. If they are all direct, the thread stays safe.
  Leaf,   // The heap; but it does not throw, allocate there or run Java.
  Full,
};

namespace detail {

template <size_t Size>
struct Name {
  consteval Name(const char (&literal)[Size]) { std::copy_n(literal, Size, text); }
  char text[Size];
};

template <class To, class From>
constexpr bool isDecoded = std::is_convertible_v<From, jobject> && !std::is_same_v<To, jobject>;

template <Mode TheMode, class T>
T &dereference(T *pointer) {
  if constexpr (TheMode == Mode::Full)
    return nonNull(pointer);
  else
    return *pointer;
}

template <Mode TheMode, class To, class From>
To fromJni(From value) {
  using Target = std::remove_reference_t<To>;
  if constexpr (std::is_same_v<From, jmethodID> || std::is_same_v<From, jfieldID>)
    return dereference<TheMode>(reinterpret_cast<Target *>(value));
  else if constexpr (!isDecoded<To, From>)
    return value;
  else if constexpr (std::is_same_v<Target, Class>)
    return classOf(fromJni<TheMode, Mirror &>(value));
  else if constexpr (std::is_reference_v<To>)
    return dereference<TheMode>(static_cast<Target *>(decode(value)));
  else
    return static_cast<To>(decode(value));
}

template <class To, class From>
To toJni(JniThread &jni, From value) {
  if constexpr (std::is_convertible_v<From, Object *>)
    return static_cast<To>(jni.newLocal(value));
  else if constexpr (std::is_same_v<To, jmethodID> || std::is_same_v<To, jfieldID>)
    return reinterpret_cast<To>(value);
  else
    return value;
}

template <class To, class From>
bool needsHeap([[maybe_unused]] From value) {
  if constexpr (isDecoded<To, From>)
    return tagOf(value) != ReferenceTag::Direct;
  else
    return false;
}

template <class To, class From>
Operand describeOperand([[maybe_unused]] From value) {
  if constexpr (isDecoded<To, From>)
    return {value, expectationOf(value), std::is_reference_v<To>};
  else if constexpr (std::is_reference_v<To>)
    return {value, Expectation::Id, true};
  else
    return {};
}

template <Name TheName, Mode TheMode, auto Function, class Implementation, class Slot>
struct Entry;

template <Name TheName, Mode TheMode, auto Function, class Own, class... Owns, class Result,
          class... Parameters>
struct Entry<TheName, TheMode, Function, Own (*)(Owns...), Result (*)(JNIEnv *, Parameters...)> {
  using Outcome = std::conditional_t<std::is_void_v<Own>, jint, Own>;

  static Outcome apply(Parameters... arguments) {
    if constexpr (std::is_void_v<Own>) {
      Function(fromJni<TheMode, Owns>(arguments)...);
      return JNI_OK;
    } else {
      return Function(fromJni<TheMode, Owns>(arguments)...);
    }
  }

  static Outcome applyInScope([[maybe_unused]] JniThread &jni, Parameters... arguments) {
    if constexpr (TheMode == Mode::Full) {
      JavaScope scope(jni);
      try {
        return apply(arguments...);
      } catch (const JavaException &) {
        if constexpr (std::is_void_v<Own>)
          return JNI_ERR;
        else
          return Outcome();
      }
    } else {
      return apply(arguments...);
    }
  }

  static Result deliver([[maybe_unused]] JniThread &jni, [[maybe_unused]] Outcome outcome) {
    if constexpr (!std::is_void_v<Result>)
      return toJni<Result>(jni, outcome);
  }

  [[gnu::noinline]] static Result callRunning(JNIEnv *env, Parameters... arguments) noexcept {
    if (vmOptions().checkJni) [[unlikely]]
      checkEntry(TheName.text, env, {describeOperand<Owns>(arguments)...});
    auto &jni = static_cast<JniThread &>(*env);
    NativeReentry reentry;
    return deliver(jni, applyInScope(jni, arguments...));
  }

  static Result callPinned(JNIEnv *env, Parameters... arguments) noexcept {
    if ((needsHeap<Owns>(arguments) || ... || vmOptions().checkJni)) [[unlikely]]
      return callRunning(env, arguments...);
    return deliver(static_cast<JniThread &>(*env), apply(arguments...));
  }
};

template <Name TheName, Mode TheMode, auto Function, class Slot>
void define(Slot &slot) {
  using TheEntry = Entry<TheName, TheMode, Function, decltype(+Function), Slot>;
  if constexpr (TheMode == Mode::Pinned)
    slot = TheEntry::callPinned;
  else
    slot = TheEntry::callRunning;
}

} // namespace detail
} // namespace jaot::jni

#define JAOT_JNI(name, mode, ...) detail::define<#name, Mode::mode, __VA_ARGS__>(table.name)

/// The primitive types, as the names of JNI functions have them and as C does.
#define JAOT_JNI_PRIMITIVES(each)                                                                            \
  each(Boolean, jboolean);                                                                                   \
  each(Byte, jbyte);                                                                                         \
  each(Char, jchar);                                                                                         \
  each(Short, jshort);                                                                                       \
  each(Int, jint);                                                                                           \
  each(Long, jlong);                                                                                         \
  each(Float, jfloat);                                                                                       \
  each(Double, jdouble)
