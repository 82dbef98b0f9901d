// The JDK's native methods, as plain C++ functions.
//
//   JAOT_NATIVES("java/lang/reflect/Array",
//                native<[](Object *array) -> jint { ... }>("getLength"),
//                native<newArray>("newArray"));
//
// An instance method takes its receiver first; a static one takes no class. A function is matched to its
// method by name and by the shape of its signature; where that is not enough, the name ends in the
// descriptor. It runs with the thread in the Running state, reports failure with raise(), and blocks only
// inside whileSafe(). A `registerNatives` or `initIDs` that has no entry does nothing.
#pragma once

#include "runtime/interpreter/Calls.h"
#include "runtime/threads/Exceptions.h"

#include <array>

namespace jaot {

struct NativeMethod {
  std::string_view name;
  std::string_view shape; // As Method::shape.
  /// Gives the function in the convention of compiled code. It leaves an exception pending.
  void *(*entry)();
};

struct NativeClass {
  std::string_view name;
  std::span<const NativeMethod> methods;
};

/// Sets Method::nativeCode of a native method of the JDK, and returns it. Throws UnsatisfiedLinkError.
void *bindJdkNative(Method &method);
/// Every JAOT_NATIVES table. A class may have several.
std::span<const NativeClass *const> nativeClasses();

namespace detail {

template <auto Function, class Pointer>
struct NativeAdapter;

template <auto Function, class Result, class... Parameters, bool NoExcept>
struct NativeAdapter<Function, Result (*)(Parameters...) noexcept(NoExcept)> {
  using WideResult =
      std::conditional_t<std::is_integral_v<Result> && !std::is_same_v<Result, jlong>, jint, Result>;

  static constexpr std::array<char, sizeof...(Parameters) + 1> shape{
      static_cast<char>(typeOf<Parameters>())..., static_cast<char>(typeOf<Result>())};

  static WideResult call(Parameters... arguments) noexcept {
    try {
      return Function(arguments...);
    } catch (const JavaException &) {
      return WideResult();
    }
  }

  static void *entry() { return reinterpret_cast<void *>(&call); }
};

} // namespace detail

template <auto Function>
constexpr NativeMethod native(std::string_view name) {
  using Adapter = detail::NativeAdapter<Function, decltype(+Function)>;
  return {name, {Adapter::shape.data(), Adapter::shape.size()}, &Adapter::entry};
}

} // namespace jaot

#define JAOT_NATIVES_NAMED(id, className, ...)                                                               \
  namespace {                                                                                                \
  constexpr ::jaot::NativeMethod nativeMethods##id[] = {__VA_ARGS__};                                        \
  constexpr ::jaot::NativeClass nativeClass##id{className, nativeMethods##id};                               \
  [[gnu::used, gnu::retain, gnu::section("jaot_natives")]] const ::jaot::NativeClass *nativeEntry##id =      \
      &nativeClass##id;                                                                                      \
  }                                                                                                          \
  static_assert(true)
#define JAOT_NATIVES_AT(line, ...) JAOT_NATIVES_NAMED(line, __VA_ARGS__)
#define JAOT_NATIVES(...) JAOT_NATIVES_AT(__LINE__, __VA_ARGS__)
