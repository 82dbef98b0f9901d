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
  bool isOverdue =
      oldBytes() > leastHeadroom && sinceFullCollection > std::max<Seconds>(30s, 500 * lastFullPause);
  return isOverdue || oldBytes() > std::max(oldLimit, vmOptions().initialHeap / 2);
}

size_t Sizing::residentTarget() {
  size_t nextCycle = std::max(nursery, lastAllocatedBytes) + nursery / 2;
  size_t target = std::max(oldLimit, space.usedBytes()) + nextCycle;
  return std::min(std::max(target, vmOptions().initialHeap), maxBytes());
}

/// HotSpot's rule: a second for each free megabyte.
jlong Sizing::softReferenceLifetime() {
  size_t freeBytes = maxBytes() - std::min(liveBytes, maxBytes());
  return static_cast<jlong>(freeBytes / megabyte * 1000);
}

void Sizing::resizeNursery(const Cycle &cycle, Seconds traceTime) {
  blend(averagePause, cycle.pause);
  blend(averageTraceTime, traceTime);
  blend(averageMutatorTime, cycle.mutatorTime);
  double share = averagePause / (averagePause + averageMutatorTime);

  double factor = 1;
  if (averageTraceTime > traceTimeGoal || share < youngTimeGoal / 8)
    factor = 0.75;
  else if (share > youngTimeGoal && std::max(averageTraceTime, traceTime) * 1.5 < traceTimeGoal)
    factor = 1.5;

  static const auto processors = static_cast<unsigned>(availableProcessors());
  size_t most = std::max({16 * megabyte * std::clamp(cycle.allocatingThreads, 2U, std::max(processors, 2U)),
                          oldBytes() / 8, vmOptions().initialHeap / 4});
  most = std::min(most, maxBytes() / 4);
  size_t resized =
      std::min(std::max(static_cast<size_t>(static_cast<double>(nursery) * factor), leastNursery), most);

  // The averages should describe the new size, or they would ask for the same change again.
  double change = static_cast<double>(resized) / static_cast<double>(nursery);
  averageTraceTime *= change;
  averageMutatorTime *= change;
  nursery = resized;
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

void Sizing::afterYoungCollection(const Cycle &cycle, const CollectionResult &result) {
  lastAllocatedBytes = cycle.allocatedBytes;
  sinceFullCollection += cycle.mutatorTime + cycle.pause;
  chooseTenuring(result.totals);
  resizeNursery(cycle, result.traceTime);
}

void Sizing::afterFullCollection(const Cycle &cycle, size_t oldBytesBefore) {
  Seconds interval = sinceFullCollection + cycle.mutatorTime;
  auto growth = static_cast<double>(oldBytesBefore - std::min(liveBytes, oldBytesBefore));
  liveBytes = oldBytes();

  // What the generation would take, at its recent rate of growth, to keep full collections to their share.
  double wanted = growth * (cycle.pause / fullTimeGoal / std::max<Seconds>(interval, 1us));
  size_t headroom =
      std::max(std::clamp(static_cast<size_t>(wanted), liveBytes / 3, liveBytes), leastHeadroom);
  size_t freeBytes = maxBytes() - std::min(liveBytes, maxBytes());
  oldLimit = liveBytes + std::min(headroom, freeBytes / 4 * 3);

  agedBytes = 0;
  lastAllocatedBytes = 0;
  sinceFullCollection = {};
  lastFullPause = cycle.pause;
}

} // namespace jaot::gc
