// jdk.internal.misc.Unsafe: reading, writing and copying memory. A null base makes the offset an address.
#include "runtime/boot/Purity.h"
#include "runtime/natives/Native.h"
#include "runtime/natives/io/SystemCalls.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace jaot {

namespace {

template <class T>
constexpr bool isReference = std::is_pointer_v<T>;

/// How memory holds a T.
template <class T>
using Stored = std::conditional_t<isReference<T>, Ref, T>;

template <class T = char>
T *locate(Object *base, jlong offset) {
  checkRawAccessIsPure(base);
  return pointerAt<T>(addressOf(base) + offset);
}

template <class T>
Stored<T> encode(T value) {
  if constexpr (isReference<T>)
    return Ref::to(value);
  else
    return value;
}

template <class T>
T decode(Stored<T> stored) {
  if constexpr (isReference<T>)
    return stored.get();
  else if constexpr (std::is_same_v<T, jboolean>)
    return stored != 0;
  else
    return stored;
}

template <class T>
void afterStore(const Stored<T> *slot) {
  if constexpr (isReference<T>)
    markCard(slot);
}

// On x86-64 these are single moves, which also serve the unaligned addresses that callers may pass.
template <class T>
T get(Object *, Object *base, jlong offset) {
  Stored<T> stored;
  __atomic_load(locate<Stored<T>>(base, offset), &stored, __ATOMIC_SEQ_CST);
  return decode<T>(stored);
}

template <class T, int Order = __ATOMIC_RELEASE>
void put(Object *, Object *base, jlong offset, T value) {
  auto *slot = locate<Stored<T>>(base, offset);
  Stored<T> stored = encode(value);
  __atomic_store(slot, &stored, Order);
  afterStore<T>(slot);
}

template <class T>
T compareAndExchange(Object *, Object *base, jlong offset, T expected, T desired) {
  auto *slot = locate<Stored<T>>(base, offset);
  Stored<T> witness = encode(expected);
  Stored<T> stored = encode(desired);
  if (__atomic_compare_exchange(slot, &witness, &stored, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST))
    afterStore<T>(slot);
  return decode<T>(witness);
}

template <class T>
bool compareAndSet(Object *unsafe, Object *base, jlong offset, T expected, T desired) {
  return compareAndExchange(unsafe, base, offset, expected, desired) == expected;
}

void setMemory(Object *, Object *base, jlong offset, jlong size, jbyte value) {
  std::memset(locate(base, offset), value, size);
}

void copyMemory(Object *, Object *source, jlong sourceOffset, Object *target, jlong targetOffset,
                jlong size) {
  std::memmove(locate(target, targetOffset), locate(source, sourceOffset), size);
}

template <size_t ElementSize>
void reverseElements(char *bytes, jlong size) {
  for (char *end = bytes + size; bytes < end; bytes += ElementSize)
    std::reverse(bytes, bytes + ElementSize);
}

void copySwapMemory(Object *unsafe, Object *source, jlong sourceOffset, Object *target, jlong targetOffset,
                    jlong size, jlong elementSize) {
  copyMemory(unsafe, source, sourceOffset, target, targetOffset, size);
  auto *reverse = elementSize == 2   ? reverseElements<2>
                  : elementSize == 4 ? reverseElements<4>
                                     : reverseElements<8>;
  reverse(locate(target, targetOffset), size);
}

jlong allocateMemory(Object *, jlong size) { return addressOf(std::malloc(size)); }
jlong reallocateMemory(Object *, jlong address, jlong size) {
  return addressOf(std::realloc(pointerAt(address), size));
}
void freeMemory(Object *, jlong address) { std::free(pointerAt(address)); }

} // namespace

#define JAOT_ACCESSORS(Name, T)                                                                              \
  native<get<T>>("get" #Name), native<get<T>>("get" #Name "Volatile"), native<put<T>>("put" #Name),          \
      native<put<T, __ATOMIC_SEQ_CST>>("put" #Name "Volatile")
#define JAOT_ATOMICS(Name, T)                                                                                \
  native<compareAndSet<T>>("compareAndSet" #Name), native<compareAndExchange<T>>("compareAndExchange" #Name)

JAOT_NATIVES(
    "jdk/internal/misc/Unsafe", JAOT_ACCESSORS(Boolean, jboolean), JAOT_ACCESSORS(Byte, jbyte),
    JAOT_ACCESSORS(Char, jchar), JAOT_ACCESSORS(Short, jshort), JAOT_ACCESSORS(Int, jint),
    JAOT_ACCESSORS(Long, jlong), JAOT_ACCESSORS(Float, jfloat), JAOT_ACCESSORS(Double, jdouble),
    JAOT_ACCESSORS(Reference, Object *), JAOT_ATOMICS(Int, jint), JAOT_ATOMICS(Long, jlong),
    JAOT_ATOMICS(Reference, Object *),
    native<[](Object *) { std::atomic_thread_fence(std::memory_order_seq_cst); }>("fullFence"),
    native<setMemory>("setMemory0"), native<copyMemory>("copyMemory0"),
    native<copySwapMemory>("copySwapMemory0"), native<allocateMemory>("allocateMemory0"),
    native<reallocateMemory>("reallocateMemory0"), native<freeMemory>("freeMemory0"),
    native<[](Object *, jlong address) { return *pointerAt<Object *>(address); }>("getUncompressedObject"));

} // namespace jaot
