#include "runtime/heap/Allocator.h"

#include "runtime/boot/Options.h"
#include "runtime/heap/Collector.h"
#include "runtime/heap/Heap.h"
#include "runtime/heap/LargeObjects.h"
#include "runtime/heap/Nursery.h"
#include "runtime/heap/Sizing.h"
#include "runtime/heap/Stress.h"
#include "runtime/heap/Strings.h"
#include "runtime/loader/Known.h"
#include "runtime/support/Fatal.h"
#include "runtime/threads/Exceptions.h"
#include "runtime/threads/PlatformThread.h"

namespace jaot {

using namespace gc;

namespace {

constinit KnownClass outOfMemoryError{"java/lang/OutOfMemoryError"};
constinit KnownField<String *> detailMessage{"java/lang/Throwable", "detailMessage"};

constexpr std::string_view heapIsFull = "Java heap space";

/// How far past -Xmx a thread may go to construct its OutOfMemoryError.
constexpr size_t emergencyBytes = megabyte;

/// Buffers start small in each epoch, so that thousands of threads that allocate little do not use up eden.
constexpr size_t leastBufferSize = 2 * kilobyte;
/// A buffer with more room than this is kept, and the object that does not fit goes elsewhere.
constexpr size_t mostAbandonedBytes = 512;

struct ThreadAllocation {
  uint64_t epoch = UINT64_MAX;
  size_t bufferSize = 0;
  bool isInEmergency = false;
};
constinit thread_local ThreadAllocation threadAllocation;

/// For when not even the emergency allowance suffices. It has no stack trace, so threads can share it.
constinit std::atomic<Object *> spareError = nullptr;

size_t nextBufferSize() {
  ThreadAllocation &mine = threadAllocation;
  if (mine.epoch != epoch.number) {
    ++epoch.allocatingThreads;
    mine.epoch = epoch.number;
    return mine.bufferSize = leastBufferSize;
  }
  return mine.bufferSize = std::min(mine.bufferSize * 2, blockSize);
}

bool isWithinLimits(size_t bytes) {
  size_t used = space.usedBytes() + bytes;
  if (threadAllocation.isInEmergency)
    return sizing.fitsInHeap(excess(used, emergencyBytes));
  return epoch.allocatedBytes < sizing.nurseryBytes() && sizing.fitsInHeap(used);
}

/// Zero if it is time to collect. Under stress there are no buffers, so that each allocation comes here.
Address tryAllocate(size_t size) {
  Thread &thread = Thread::current();
  bool isLarge = size >= largeObjectSize;
  bool isNewBuffer = !isLarge && !vmOptions().gcStress &&
                     static_cast<size_t>(thread.allocationEnd - thread.allocationTop) <= mostAbandonedBytes;

  std::unique_lock guard(space.lock);
  size_t bytes = isNewBuffer ? std::max(size, nextBufferSize()) : size;
  if (!isWithinLimits(bytes))
    return 0;
  Extent extent = isLarge ? largeObjects.allocate(bytes) : nursery.carve(bytes);
  if (!extent)
    return 0;
  epoch.allocatedBytes += bytes;
  // The free memory that was resident lay in the wrong places, and must not stay on top of this.
  if (excess(bytes, extent.dirtyBytes) > sizing.nurseryBytes())
    space.shrinkTo(sizing.residentTarget());
  guard.unlock();

  PlatformThread::current().claimedBytes += static_cast<jlong>(bytes);
  if (isNewBuffer) {
    retireAllocationBuffer(thread);
    thread.allocationTop = static_cast<char *>(memoryAt(extent.start + size));
    thread.allocationEnd = static_cast<char *>(memoryAt(extent.start + bytes));
  }
  // Last, as a locked instruction would wait for these stores.
  std::memset(memoryAt(extent.start), 0, std::min(bytes, extent.dirtyBytes));
  return extent.start;
}

class Emergency {
public:
  Emergency() { threadAllocation.isInEmergency = true; }
  ~Emergency() { threadAllocation.isInEmergency = false; }
  Emergency(const Emergency &) = delete;
  Emergency &operator=(const Emergency &) = delete;

private:
  CarrierPin pin;
};

void makeSpareError() {
  Object *error = allocateInstance(outOfMemoryError.get());
  detailMessage.set(*error, newString(heapIsFull));
  pinObject(*error);
  spareError = error;
}

} // namespace

Address gc::allocateSlowly(size_t size) {
  if (vmOptions().gcStress) [[unlikely]]
    applyStress();
  while (true) {
    if (Address memory = tryAllocate(size))
      return memory;
    if (!makeRoom(size, epoch.number))
      raiseOutOfMemory(heapIsFull);
  }
}

extern "C" {
/// Compiled handlers read this; see backend/ClearDeadValues.cpp.
constinit std::atomic<bool> jaotHeapWasFull = false;
}

void gc::raiseOutOfMemory(std::string_view message) {
  jaotHeapWasFull = true;
  if (threadAllocation.isInEmergency) {
    if (!spareError)
      fatal("there is no memory left for an OutOfMemoryError");
    raise(*spareError.load());
  }
  Emergency emergency;
  if (!spareError)
    makeSpareError();
  raise("java/lang/OutOfMemoryError", message);
}

/// What is left of it is zero, which a walk of eden skips.
void retireAllocationBuffer(Thread &thread) {
  static_cast<PlatformThread &>(thread).claimedBytes -= thread.allocationEnd - thread.allocationTop;
  thread.allocationTop = thread.allocationEnd = nullptr;
}

} // namespace jaot
