// Java's primitive types, and the untyped slot that carries any value between C++ and Java.
#pragma once

#include <cstdint>
#include <utility>

namespace jaot {

struct Object;

// The same types as jni.h gives these names.
using jboolean = uint8_t;
using jbyte = int8_t;
using jchar = uint16_t;
using jshort = int16_t;
using jint = int32_t;
using jlong = int64_t;
using jfloat = float;
using jdouble = double;

/// Each enumerator is its descriptor character; arrays are references too.
enum class Type : char {
  Boolean = 'Z',
  Byte = 'B',
  Char = 'C',
  Short = 'S',
  Int = 'I',
  Long = 'J',
  Float = 'F',
  Double = 'D',
  Reference = 'L',
  Void = 'V',
};

constexpr Type typeOfDescriptor(char first) {
  return first == '[' ? Type::Reference : static_cast<Type>(first);
}

/// Local-variable or operand-stack slots (JVMS 2.6.1).
constexpr unsigned slotCountOf(Type type) {
  return type == Type::Void ? 0 : type == Type::Long || type == Type::Double ? 2 : 1;
}

/// Log2 of the size of a field or array element.
constexpr unsigned sizeShiftOf(Type type) {
  switch (type) {
  case Type::Void:
  case Type::Boolean:
  case Type::Byte: return 0;
  case Type::Char:
  case Type::Short: return 1;
  case Type::Int:
  case Type::Float:
  case Type::Reference: return 2;
  case Type::Long:
  case Type::Double: return 3;
  }
  std::unreachable();
}

/// One JVM slot. Types narrower than int are held in `i`, extended; the upper half of `i` and `f` is
/// undefined. In a list of arguments a long or double takes two slots and lies in the first.
union Value {
  jlong j;
  jint i;
  jfloat f;
  jdouble d;
  Object *l;
};

} // namespace jaot
