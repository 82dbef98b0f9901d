#include "runtime/heap/Stress.h"

#include "runtime/boot/Options.h"
#include "runtime/heap/Collection.h"
#include "runtime/heap/Collector.h"

namespace jaot::gc {

namespace {

constinit std::atomic<size_t> allocations = 0;

constinit std::atomic<Clock::time_point> nextCollection{};
constinit Seconds timeSpent{};

void collectIfItIsTime() {
  // Whoever sets the end of time has the turn.
  Clock::time_point start = Clock::now();
  Clock::time_point due = nextCollection;
  if (start < due || !nextCollection.compare_exchange_strong(due, Clock::time_point::max()))
    return;
  collectForStress();
  Clock::time_point end = Clock::now();
  timeSpent += end - start;
  double rest = std::min(timeSpent / std::chrono::milliseconds(500), 1.0);
  nextCollection = end + std::chrono::duration_cast<Clock::duration>((end - start) * rest);
}

} // namespace

void applyStress() {
  if (vmOptions().gcStress == pacedStress)
    collectIfItIsTime();
  else if (++allocations % vmOptions().gcStress == 0)
    collectForStress();
}

} // namespace jaot::gc
