#include "runtime/heap/Allocator.h"

#include "runtime/heap/Heap.h"
#include "runtime/heap/LargeObjects.h"
#include "runtime/heap/Nursery.h"
#include "runtime/threads/Exceptions.h"

#include <cstring>

namespace jaot {
using namespace gc;

Address gc::allocateSlowly(size_t size) {
  std::lock_guard guard(space.lock);
  Extent extent = size >= largeObjectSize ? largeObjects.allocate(size) : nursery.carve(blockSize);
  if (size < largeObjectSize) {
    Thread::current().allocationTop = static_cast<char *>(memoryAt(extent.start + size));
    Thread::current().allocationEnd = static_cast<char *>(memoryAt(extent.start + blockSize));
  }
  return extent.start;
}
void gc::raiseOutOfMemory(std::string_view message) { raise("java/lang/OutOfMemoryError", message); }
void initializeHeap() { space.initialize(); }
void retireAllocationBuffer(Thread &thread) { thread.allocationTop = thread.allocationEnd = nullptr; }
void pinObject(Object &) {}
void unpinObject(Object &) {}
void collectGarbage() {}
void printHeapStatistics() {}
HeapUsage heapUsage() { return {space.usedBytes(), space.residentBytes(), layout::heapEnd - layout::heap}; }

} // namespace jaot
