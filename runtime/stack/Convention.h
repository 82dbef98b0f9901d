// Where the System V convention puts each argument of a Java method.
#pragma once

#include "runtime/loader/Class.h"

namespace jaot {

/// Calls `place(type, slot, location)` for each argument, with the index of its JVM slot and the word that
/// carries it. Returns the number of stack words.
template <class Place>
[[gnu::always_inline]] inline unsigned forEachArgument(std::string_view types, uint64_t (&integers)[6],
                                                       uint64_t (&floats)[8], uint64_t *stack, Place place) {
  unsigned slot = 0;
  unsigned integerCount = 0;
  unsigned floatCount = 0;
  unsigned stackCount = 0;
  for (char character : types) {
    auto type = static_cast<Type>(character);
    if (type == Type::Float || type == Type::Double)
      place(type, slot, floatCount < 8 ? floats[floatCount++] : stack[stackCount++]);
    else
      place(type, slot, integerCount < 6 ? integers[integerCount++] : stack[stackCount++]);
    slot += slotCountOf(type);
  }
  return stackCount;
}

struct OutgoingArguments {
  uint64_t integers[6];
  uint64_t floats[8];
};

/// Comes back in rax and xmm0, where the callee left its result.
struct EitherResult {
  jlong integer;
  jdouble floating;
};

extern "C" EitherResult jaotCallWithArguments(const void *code, const OutgoingArguments *arguments,
                                              const uint64_t *stack, size_t stackCount) noexcept;

/// As callMachineCode, with `argumentAt(type, slot)` asked for each argument in turn.
template <class Source>
[[gnu::always_inline]] inline Value callMachineCodeStreamed(const void *code, std::string_view shape,
                                                            Source argumentAt) {
  // Zeroed, so that the collector finds no stale references in the unused words.
  OutgoingArguments outgoing{};
  auto *stack = static_cast<uint64_t *>(__builtin_alloca(shape.size() * sizeof(uint64_t)));
  unsigned stackCount =
      forEachArgument({shape.data(), shape.size() - 1}, outgoing.integers, outgoing.floats, stack,
                      [&](Type type, unsigned slot, uint64_t &word)
                          __attribute__((always_inline)) { word = argumentAt(type, slot).j; });
  EitherResult result = jaotCallWithArguments(code, &outgoing, stack, stackCount);
  auto type = static_cast<Type>(shape.back());
  return type == Type::Float || type == Type::Double ? Value{.d = result.floating}
                                                     : Value{.j = result.integer};
}

} // namespace jaot
