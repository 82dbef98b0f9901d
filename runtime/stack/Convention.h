// Where the System V convention puts each argument of a Java method.
#pragma once

#include "runtime/loader/Class.h"

namespace jaot {

/// Calls `place(slot, location)` for each argument: the index of its JVM slot, and the word that carries it.
/// Returns the number of stack words.
template <class Place>
unsigned forEachArgument(std::string_view types, uint64_t (&integers)[6], uint64_t (&floats)[8],
                         uint64_t *stack, Place place) {
  unsigned slot = 0;
  unsigned integerCount = 0;
  unsigned floatCount = 0;
  unsigned stackCount = 0;
  for (char character : types) {
    auto type = static_cast<Type>(character);
    if (type == Type::Float || type == Type::Double)
      place(slot, floatCount < 8 ? floats[floatCount++] : stack[stackCount++]);
    else
      place(slot, integerCount < 6 ? integers[integerCount++] : stack[stackCount++]);
    slot += slotCountOf(type);
  }
  return stackCount;
}

} // namespace jaot
