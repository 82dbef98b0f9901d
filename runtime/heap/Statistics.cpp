#include "runtime/heap/Statistics.h"

#include "runtime/boot/Options.h"
#include "runtime/heap/Collector.h"
#include "runtime/heap/Heap.h"
#include "runtime/heap/History.h"
#include "runtime/threads/Futex.h"
#include "runtime/threads/Thread.h"

#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <unistd.h>

namespace jaot {

using namespace gc;

namespace {

double inMilliseconds(Seconds time) { return time.count() * 1e3; }
double inMegabytes(size_t bytes) { return static_cast<double>(bytes) / megabyte; }

/// A histogram, so that a program that runs for months keeps no growing list.
class Pauses {
public:
  void add(Seconds pause) {
    ++count;
    total += pause;
    longest = std::max(longest, pause);
    auto bucket = static_cast<size_t>(std::log2(std::max(pause / shortest, 1.0)) * bucketsPerDoubling);
    ++buckets[std::min(bucket, buckets.size() - 1)];
  }

  void print(const char *kind) const {
    std::fprintf(stderr, "%s collections: %" PRIu64, kind, count);
    if (count)
      std::fprintf(stderr, ", %.1f ms in all; median %.2f ms, 99th percentile %.2f ms, longest %.2f ms",
                   inMilliseconds(total), inMilliseconds(percentile(50)), inMilliseconds(percentile(99)),
                   inMilliseconds(longest));
    std::fputc('\n', stderr);
  }

  uint64_t count = 0;
  Seconds total{};

private:
  static constexpr Seconds shortest = std::chrono::microseconds(1);
  static constexpr size_t bucketsPerDoubling = 16;

  /// Rounded up to the end of its bucket.
  Seconds percentile(uint64_t percent) const {
    size_t bucket = 0;
    for (uint64_t seen = 0; seen * 100 < count * percent; ++bucket)
      seen += buckets[bucket];
    return std::min(longest, shortest * std::exp2(static_cast<double>(bucket) / bucketsPerDoubling));
  }

  Seconds longest{};
  std::array<uint64_t, 26 * bucketsPerDoubling> buckets{};
};

constinit Pauses youngPauses;
constinit Pauses fullPauses;
constinit size_t allocatedBytes = 0;
constinit size_t peakUsedBytes = 0;

constinit CollectorHistory histories[2] = {};
constinit size_t resettablePeakBytes = 0;
constinit std::atomic<uint32_t> collectionCount = 0;
constinit std::atomic<bool> isAwaited = false;

void addToHistory(const CollectionRecord &record) {
  auto nanoseconds = [](Seconds time) { return static_cast<int64_t>(time / std::chrono::nanoseconds(1)); };
  const Pauses &pauses = record.isFull ? fullPauses : youngPauses;
  histories[record.isFull] = {pauses.count,
                              nanoseconds(pauses.total),
                              nanoseconds(record.uptime),
                              nanoseconds(record.pause),
                              record.usedBefore,
                              space.usedBytes(),
                              record.cause};
  resettablePeakBytes = std::max(resettablePeakBytes, record.usedBefore);
  ++collectionCount;
  if (isAwaited)
    futexWake(collectionCount);
}

/// The line begins as HotSpot's does, and goes to the same place.
void log(const CollectionRecord &record) {
  dprintf(STDOUT_FILENO,
          "[%.3fs][info][gc] GC(%" PRIu64 ") Pause %s (%.*s) %zuM->%zuM(%zuM) %.3fms cards=%zu workers=%u\n",
          record.uptime.count(), epoch.number, record.isFull ? "Full" : "Young",
          static_cast<int>(record.cause.size()), record.cause.data(), record.usedBefore / megabyte,
          space.usedBytes() / megabyte, space.residentBytes() / megabyte, inMilliseconds(record.pause),
          record.result.dirtyCards, record.result.totals.workers);
}

} // namespace

void gc::recordCollection(const CollectionRecord &record) {
  (record.isFull ? fullPauses : youngPauses).add(record.pause);
  allocatedBytes += epoch.allocatedBytes;
  peakUsedBytes = std::max(peakUsedBytes, record.usedBefore);
  addToHistory(record);
  if (vmOptions().verboseGc)
    log(record);
}

CollectorHistory collectorHistory(bool ofFullCollections) { return histories[ofFullCollections]; }

size_t bytesEverAllocated() { return allocatedBytes + epoch.allocatedBytes; }

size_t peakHeapUse() { return resettablePeakBytes; }
void resetPeakHeapUse() { resettablePeakBytes = 0; }

uint32_t awaitCollection(uint32_t seen) {
  isAwaited = true;
  whileSafe([&] {
    while (collectionCount == seen)
      futexWait(collectionCount, seen);
  });
  return collectionCount;
}

void printHeapStatistics() {
  std::fprintf(stderr, "heap: %.1f MB allocated, %.1f MB in use at most\n", inMegabytes(bytesEverAllocated()),
               inMegabytes(std::max(peakUsedBytes, space.usedBytes())));
  youngPauses.print("young");
  fullPauses.print("full");
}

} // namespace jaot
