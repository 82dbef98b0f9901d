// Java objects as C++ sees them.
//
// Stacks and registers are scanned conservatively and what they point at, or into, is pinned. So a pointer in
// a local is a root and stays valid; one kept anywhere else (a std::vector, a global, metadata) needs a
// Handle.
#pragma once

#include "runtime/heap/Layout.h"
#include "runtime/support/Compact.h"

#include <atomic>
#include <type_traits>

namespace jaot {

struct Class;
struct Object;

/// A reference as the heap holds it.
struct Ref {
  uint32_t bits = 0;

  static Ref to(const Object *object) {
    return {static_cast<uint32_t>(reinterpret_cast<uintptr_t>(object) >> layout::referenceShift)};
  }
  Object *get() const { return reinterpret_cast<Object *>(uintptr_t{bits} << layout::referenceShift); }
};

inline void markCard(const void *slot) {
  reinterpret_cast<uint8_t *>(layout::cardTable)[reinterpret_cast<uintptr_t>(slot) >> layout::cardShift] =
      layout::dirtyCard;
}

inline void storeReference(Ref &slot, const Object *value) {
  __atomic_store_n(&slot.bits, Ref::to(value).bits, __ATOMIC_RELEASE);
  markCard(&slot);
}

struct Object {
  Compact<Class> klass;
  std::atomic<uint32_t> status;

  template <class T>
  T &at(size_t offset) {
    return *reinterpret_cast<T *>(reinterpret_cast<char *>(this) + offset);
  }

  /// T is a primitive, or a pointer to Object or one of its subtypes.
  template <class T>
  T load(size_t offset) {
    if constexpr (std::is_pointer_v<T>)
      return static_cast<T>(at<Ref>(offset).get());
    else
      return at<T>(offset);
  }

  template <class T>
  void store(size_t offset, T value) {
    if constexpr (std::is_pointer_v<T>)
      storeReference(at<Ref>(offset), value);
    else
      at<T>(offset) = value;
  }
};

struct Array : Object {
  jint length;
};

template <class T>
struct PrimitiveArray : Array {
  T *data() {
    return &at<T>(sizeof(T) == 8 ? layout::arrayDataOffset(Type::Long) : layout::arrayDataOffset(Type::Int));
  }
};

using BooleanArray = PrimitiveArray<jboolean>;
using ByteArray = PrimitiveArray<jbyte>;
using CharArray = PrimitiveArray<jchar>;
using ShortArray = PrimitiveArray<jshort>;
using IntArray = PrimitiveArray<jint>;
using LongArray = PrimitiveArray<jlong>;
using FloatArray = PrimitiveArray<jfloat>;
using DoubleArray = PrimitiveArray<jdouble>;

struct ObjectArray : Array {
  Ref *data() { return &at<Ref>(layout::arrayDataOffset(Type::Reference)); }
  Object *get(jint index) { return data()[index].get(); }
  void set(jint index, const Object *value) { storeReference(data()[index], value); }
};

/// A java.lang.String; see heap/Strings.h.
struct String : Object {};

/// A java.lang.Class; see loader/Mirrors.h.
struct Mirror : Object {};

} // namespace jaot
