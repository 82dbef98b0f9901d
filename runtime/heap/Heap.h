// Allocation and collection, as the rest of the VM uses them. Every allocation is a safepoint, returns zeroed
// memory, and may throw OutOfMemoryError.
#pragma once

#include "runtime/heap/Object.h"

#include <span>

namespace jaot {

struct Thread;

/// Reserves the heap and the card table as vmOptions() asks. Comes before any store of a reference.
void initializeHeap();

/// The class is initialized or being so. An instance with a finalizer is registered here.
Object *allocateInstance(Class &klass);
/// Throws NegativeArraySizeException.
Array *allocateArray(Class &arrayClass, jint length);
Array *allocateMultiArray(Class &arrayClass, std::span<const jint> lengths);
ObjectArray *allocateObjectArray(Class &element, jint length);
template <class T>
PrimitiveArray<T> *allocatePrimitiveArray(jint length);

/// A shallow copy, with no check for Cloneable.
Object *cloneObject(Object &original);
/// System.arraycopy, with its checks and HotSpot's messages.
void copyArray(Object *source, jint sourceIndex, Object *target, jint targetIndex, jint count);
/// An overlap-safe copy with the barrier and no checks. Never a safepoint.
void copyReferences(Ref *target, const Ref *source, size_t count);

size_t sizeOf(const Object &object);
/// Never a safepoint.
jint identityHash(Object &object);

/// Keeps an object alive and in place while no stack points at it. Calls nest.
void pinObject(Object &object);
void unpinObject(Object &object);

/// What a stack points at is old after this many young collections, or after a full one.
constexpr unsigned collectionsUntilOld = 2;

struct HeapUsage {
  size_t used;
  size_t committed;
  size_t maximum;
};
HeapUsage heapUsage();

/// Zeroes 16 KB below the caller, where the padding of later frames would show stale references.
extern "C" void jaotWipeStack();

/// System.gc: a full collection.
void collectGarbage();
/// Gives up a thread's allocation buffer, as it exits.
void retireAllocationBuffer(Thread &thread);

/// Build time. Moves all that handles and the snapshot reach to the end of the snapshot's heap, in an order
/// that depends on the object graph alone. No stack may hold a reference. Snapshot objects never move again.
/// Weak references and handles count as strong.
/// Gaps are filled with byte arrays.
void freezeHeap(Class &byteArrays);
/// The part of the snapshot's heap region in use. Its tables are metadata.
std::span<const uint8_t> snapshotHeapBytes();

/// The collector's part of -Xstats.
void printHeapStatistics();

} // namespace jaot
