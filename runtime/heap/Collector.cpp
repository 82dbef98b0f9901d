#include "runtime/heap/Collector.h"

#include "runtime/boot/Options.h"
#include "runtime/heap/Heap.h"
#include "runtime/heap/Nursery.h"
#include "runtime/heap/ReferenceFields.h"
#include "runtime/heap/References.h"
#include "runtime/heap/Sizing.h"
#include "runtime/heap/Statistics.h"
#include "runtime/heap/Verify.h"
#include "runtime/jit/CompileQueue.h"
#include "runtime/loader/Loading.h"
#include "runtime/threads/Mutex.h"
#include "runtime/threads/Safepoint.h"

namespace jaot {

using namespace gc;

constinit Epoch gc::epoch;

namespace {

constinit Mutex allocationFailureLock;
constinit Clock::time_point startOfProgram;
constinit Clock::time_point endOfLastCollection;

/// Reading all of it takes milliseconds, which would leave a stress run little time for anything else.
bool isTimeToVerifySnapshot() { return !vmOptions().gcStress || epoch.number % 256 == 255; }

/// The collections of one safepoint.
class Pause {
public:
  explicit Pause(std::string_view cause) : cause(cause) {}

  template <class Action>
  void run(Action action) {
    atSafepoint([&] {
      // Waiting for another thread's pause is no part of this one.
      start = std::max(start, endOfLastCollection);
      action();
    });
    if (pendingReferences.bits)
      wakeReferenceHandler();
  }

  /// Returns false if there is not the address space for it.
  bool collectYoung() {
    if (!space.reserveForCopying(nursery.bytes()))
      return false;
    begin(false);
    CollectionResult result = runYoungCollection(
        {.survivorBudget = sizing.survivorBudget(), .softReferenceLifetime = sizing.softReferenceLifetime()});
    sizing.afterYoungCollection(cycle(), result);
    end(false, result);
    return true;
  }

  void collectFull(Compaction compaction, bool clearsSoftReferences = false) {
    begin(true);
    size_t oldBytesBefore = oldBytes();
    CollectionResult result = runFullCollection(
        {.isFull = true, .softReferenceLifetime = clearsSoftReferences ? 0 : sizing.softReferenceLifetime()},
        compaction);
    hasSoftReferents = result.totals.keptSoftReferents != 0;
    if (!vmOptions().isBuildTime)
      unloadDeadClasses();
    sizing.afterFullCollection(cycle(), oldBytesBefore);
    end(true, result);
  }

  /// Only marking shows which blocks are sparse, so emptying them takes another collection. Returns whether
  /// that gained anything.
  bool compactIfWasting(Compaction compaction, size_t leastWaste) {
    size_t before = space.usedBytes();
    if (oldSpace.wasteOf(compaction) < leastWaste)
      return false;
    collectFull(compaction);
    return space.usedBytes() + leastWaste / 4 < before;
  }

  bool hasSoftReferents = false;

private:
  void begin(bool isFull) {
    forEachThread([](Thread &thread) { retireAllocationBuffer(thread); });
    usedBefore = space.usedBytes();
    if (vmOptions().verifyHeap)
      verifyHeap("before", isFull && isTimeToVerifySnapshot());
  }

  Sizing::Cycle cycle() const {
    return {epoch.allocatedBytes, epoch.allocatingThreads, start - endOfLastCollection, Clock::now() - start};
  }

  void end(bool isFull, const CollectionResult &result) {
    afterCollectionInThreads(isFull);
    if (vmOptions().verifyHeap)
      verifyHeap("after", false);
    space.shrinkTo(sizing.residentTarget());

    endOfLastCollection = Clock::now();
    Seconds uptime = endOfLastCollection - startOfProgram;
    setSoftReferenceClock(std::chrono::duration_cast<std::chrono::milliseconds>(uptime).count());
    recordCollection({isFull, cause, uptime, endOfLastCollection - start, usedBefore, result});
    epoch = {.number = epoch.number + 1};
    start = endOfLastCollection;
  }

  std::string_view cause;
  Clock::time_point start = Clock::now();
  size_t usedBefore = 0;
};

/// With less to spare, the program would do little but collect.
size_t leastUsefulRoom() { return sizing.maxBytes() / 64; }

bool hasRoomFor(size_t bytes) {
  return sizing.fitsInHeap(space.usedBytes() + bytes + leastUsefulRoom()) &&
         space.reservePages(alignUp(bytes, pageSize) + 2 * blockSize);
}

bool escalateUntilRoomFor(size_t bytes, Pause &pause) {
  if (!sizing.isFullCollectionDue() && pause.collectYoung() && hasRoomFor(bytes))
    return true;
  pause.collectFull(Compaction::Routine);
  if (!hasRoomFor(bytes) && pause.hasSoftReferents)
    pause.collectFull(Compaction::Thorough, true);
  while (!hasRoomFor(bytes))
    if (bytes > sizing.maxBytes() || !pause.compactIfWasting(Compaction::Thorough, leastUsefulRoom()))
      return hasRoomFor(bytes);
  return true;
}

[[gnu::noinline]] bool collectForAllocation(size_t bytes, uint64_t failedEpoch) {
  // Threads run out of eden together. Those that waited here need not stop the world again.
  std::lock_guard guard(allocationFailureLock);
  if (epoch.number != failedEpoch)
    return true;
  bool hasRoom = false;
  Pause pause("Allocation Failure");
  pause.run([&] { hasRoom = escalateUntilRoomFor(bytes, pause); });
  return hasRoom;
}

[[gnu::noinline]] void collectOnRequest(std::string_view cause) {
  Pause pause(cause);
  pause.run([&] {
    pause.collectFull(Compaction::Routine);
    pause.compactIfWasting(Compaction::Routine, std::max(oldSpace.bytes() / 4, 4 * megabyte));
    space.shrinkTo(sizing.restingTarget());
  });
}

[[gnu::noinline]] void collectUnderStress() {
  constexpr unsigned collectionsPerFull = 8;
  Pause pause("Stress");
  pause.run([&] {
    if ((epoch.number + 1) % collectionsPerFull == 0 || !pause.collectYoung())
      pause.collectFull(Compaction::Everything);
  });
}

/// The frames that lead to the safepoint are scanned, and their padding would show what the caller's earlier
/// calls left there: as likely as not, the object that it hopes to see collected.
[[gnu::noinline]] void wipeStackBelow() {
  char below[kilobyte];
  explicit_bzero(below, sizeof below);
}

} // namespace

void initializeHeap() {
  space.initialize();
  startOfProgram = endOfLastCollection = Clock::now();
}

bool gc::makeRoom(size_t bytes, uint64_t failedEpoch) {
  wipeStackBelow();
  bool hasRoom = collectForAllocation(bytes, failedEpoch);
  jaotWipeStack(); // The collector's frames pointed at all that was alive.
  return hasRoom;
}

void gc::collectForStress() {
  collectUnderStress();
  jaotWipeStack();
}

void gc::collectFully(std::string_view cause) {
  wipeStackBelow();
  collectOnRequest(cause);
}

void collectGarbage() {
  jit::CompilerPause pause;
  collectFully("System.gc()");
}

HeapUsage heapUsage() {
  size_t maximum = sizing.maxBytes();
  std::lock_guard guard(space.lock);
  size_t used = std::min(space.usedBytes(), maximum);
  size_t beforeNextCollection = excess(sizing.nurseryBytes(), epoch.allocatedBytes);
  size_t committed = std::max({space.residentBytes(), used + beforeNextCollection, vmOptions().initialHeap});
  return {used, std::min(committed, maximum), maximum};
}

} // namespace jaot
