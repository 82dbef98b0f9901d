#include "runtime/heap/Sizing.h"

#include "runtime/boot/Options.h"
#include "runtime/heap/LargeObjects.h"
#include "runtime/natives/process/Resources.h"

#include <sys/resource.h>

namespace jaot::gc {

constinit Sizing sizing;

namespace {

using namespace std::chrono_literals;

constexpr Seconds traceTimeGoal = 6ms;
constexpr double youngTimeGoal = 0.02; // As shares of the running time.
constexpr double fullTimeGoal = 0.05;
constexpr double stretchingTimeShare = 0.08;
constexpr size_t smallHeap = 256 * megabyte;
constexpr size_t busyNursery = 16 * megabyte;

size_t chooseMaximum() {
  size_t chosen = vmOptions().maxHeap;
  if (!chosen)
    chosen = std::max<size_t>(availableMemory() / 4, vmOptions().initialHeap);
  // Stacks, malloc and metadata need address space too.
  if (rlimit limit; getrlimit(RLIMIT_AS, &limit) == 0)
    chosen = std::min<size_t>(chosen, limit.rlim_cur / 2);
  return alignDown(std::clamp<size_t>(chosen, 2 * megabyte, layout::heapEnd - layout::heap), blockSize);
}

void blend(Seconds &average, Seconds sample) {
  average = average == 0s ? sample : (3 * average + sample) / 4;
}

} // namespace

size_t oldBytes() { return oldSpace.bytes() + largeObjects.oldBytes(); }

size_t Sizing::maxBytes() {
  if (!maximum)
    maximum = chooseMaximum();
  return maximum;
}

bool Sizing::fitsInHeap(size_t bytes) {
  bool fitsAnyDefault = !maximum && !vmOptions().maxHeap && bytes <= leastNursery;
  return fitsAnyDefault || bytes <= maxBytes();
}

bool Sizing::isFullCollectionDue() const {
  // What has died in a generation that no longer grows is found too, at a negligible cost.
  bool isOverdue = oldBytes() > leastHeadroom && sinceFull.time > std::max<Seconds>(30s, 500 * lastFullPause);
  return isOverdue || oldBytes() > std::max(oldLimit, vmOptions().initialHeap / 2);
}

size_t Sizing::residentTarget() {
  size_t nextCycle = std::max(nursery, lastAllocatedBytes) + nursery / 2;
  size_t target = std::max(oldLimit, space.usedBytes()) + nextCycle;
  return std::min(std::max(target, vmOptions().initialHeap), maxBytes());
}

size_t Sizing::restingTarget() {
  return std::max(space.usedBytes() + leastHeadroom + busyNursery, vmOptions().initialHeap);
}

/// HotSpot's rule: a second for each free megabyte.
jlong Sizing::softReferenceLifetime() {
  return static_cast<jlong>(excess(maxBytes(), liveBytes) / megabyte * 1000);
}

void Sizing::resizeNursery(const Cycle &cycle, Seconds traceTime) {
  blend(averagePause, cycle.pause);
  // Pauses vary from one to the next, as survivors age or fresh pages are touched, and it is the long ones
  // that count.
  constexpr double fading = 0.97;
  recentTraceTime = std::max(std::min(traceTime, 2 * traceTimeGoal), recentTraceTime * fading);
  blend(averageMutatorTime, cycle.mutatorTime);
  double share = averagePause / (averagePause + averageMutatorTime);

  size_t wanted = nursery;
  if (share < youngTimeGoal / 8) {
    wanted = nursery / 4 * 3;
    nurseryFloor = std::min(nurseryFloor, wanted);
  } else if (recentTraceTime > traceTimeGoal) {
    wanted = nursery / 4 * 3;
  } else if (share > youngTimeGoal && recentTraceTime * 1.5 < traceTimeGoal) {
    wanted = nursery / 2 * 3;
  }
  // While a program builds its data, no eden meets the goal, and a tiny one only has more of it survive.
  if (share > youngTimeGoal && oldBytes() < smallHeap)
    wanted = std::max(wanted, std::min(nursery / 2 * 3, busyNursery));

  static const auto processors = static_cast<unsigned>(availableProcessors());
  unsigned busyProcessors = std::max(std::min(cycle.allocatingThreads, processors), 2U);
  size_t most = std::max({16 * megabyte * busyProcessors, oldBytes() / 8, vmOptions().initialHeap / 4});
  // Past the size of the cache, a larger nursery pays only while much survives.
  constexpr size_t furthestStretch = 4;
  if (share > stretchingTimeShare)
    most *= furthestStretch;
  else if (share > youngTimeGoal)
    most = std::clamp(nursery, most, most * furthestStretch);
  setNursery(std::min(wanted, most));
}

void Sizing::setNursery(size_t bytes) {
  bytes = std::min(std::max({bytes, nurseryFloor, leastNursery}), maxBytes() / 4);
  // The averages should describe the new size, or they would ask for the same change again.
  double change = static_cast<double>(bytes) / static_cast<double>(nursery);
  recentTraceTime *= change;
  averageMutatorTime *= change;
  nursery = bytes;
}

/// A program that builds a structure and drops it, over and over, has all of it copied and then marked. A
/// nursery that outlasts the structure spares both, and is worth longer pauses.
void Sizing::outlastPromotedObjects(size_t diedBytes, double collectingShare) {
  constexpr double worthwhileShare = 0.1;
  constexpr size_t largestFloor = 256 * megabyte;
  nurseryFloor = nurseryFloor / 4 * 3;
  if (collectingShare < worthwhileShare || diedBytes == 0)
    return;
  // Little's law, with allocation as the clock.
  auto lifetime = static_cast<size_t>(static_cast<double>(liveBytes) / static_cast<double>(diedBytes) *
                                      static_cast<double>(sinceFull.allocatedBytes));
  if (size_t affordable = std::min(4 * liveBytes + leastHeadroom, largestFloor); lifetime < affordable)
    nurseryFloor = std::max(nurseryFloor, std::min(2 * lifetime, affordable));
}

/// Aging is wasted while most survivors survive again. Now and then it is tried anew.
void Sizing::chooseTenuring(const TraceTotals &totals) {
  constexpr unsigned collectionsBetweenTrials = 15;
  if (promotingCollections)
    --promotingCollections;
  else if (agedBytes > nursery / 64 && totals.resurvivedBytes > agedBytes / 4 * 3)
    promotingCollections = collectionsBetweenTrials;
  agedBytes = totals.agedBytes;
}

void Sizing::Totals::add(const Cycle &cycle) {
  allocatedBytes += cycle.allocatedBytes;
  time += cycle.mutatorTime + cycle.pause;
  pauses += cycle.pause;
}

void Sizing::afterYoungCollection(const Cycle &cycle, const CollectionResult &result) {
  sinceFull.add(cycle);
  lastAllocatedBytes = cycle.allocatedBytes;
  chooseTenuring(result.totals);
  resizeNursery(cycle, result.traceTime);
}

void Sizing::afterFullCollection(const Cycle &cycle, size_t oldBytesBefore) {
  sinceFull.add(cycle);
  auto growth = static_cast<double>(excess(oldBytesBefore, liveBytes));
  liveBytes = oldBytes();
  outlastPromotedObjects(excess(oldBytesBefore, liveBytes), sinceFull.pauses / sinceFull.time);
  setNursery(nursery);

  // What the generation would take, at its recent rate of growth, to keep full collections to their share.
  auto wanted = static_cast<size_t>(growth * (cycle.pause / sinceFull.time) / fullTimeGoal);
  size_t most = liveBytes + std::min(liveBytes + 2 * leastHeadroom, 128 * megabyte);
  size_t headroom = std::clamp(wanted, std::max(liveBytes / 3, leastHeadroom), most);
  oldLimit = liveBytes + std::min(headroom, excess(maxBytes(), liveBytes) / 4 * 3);

  agedBytes = 0;
  lastAllocatedBytes = 0;
  sinceFull = {};
  lastFullPause = cycle.pause;
}

} // namespace jaot::gc
