#include "runtime/threads/Futex.h"

#include "runtime/support/Clock.h"

#include <cerrno>
#include <ctime>
#include <linux/futex.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace jaot {
namespace {

constexpr unsigned lockSpins = 100;

int64_t now() { return nanosecondsOf(CLOCK_MONOTONIC); }

} // namespace

Deadline Deadline::inNanoseconds(int64_t delay) {
  int64_t moment = 0;
  return __builtin_add_overflow(now(), delay, &moment) ? never() : Deadline{moment};
}

Deadline Deadline::inMilliseconds(int64_t delay) {
  return delay > INT64_MAX / nanosecondsPerMillisecond ? never()
                                                       : inNanoseconds(delay * nanosecondsPerMillisecond);
}

bool Deadline::hasPassed() const { return !isNever() && now() >= nanoseconds; }

void futexWait(const std::atomic<uint32_t> &word, uint32_t expected, Deadline deadline) {
  int savedError = errno;
  timespec time{deadline.nanoseconds / nanosecondsPerSecond, deadline.nanoseconds % nanosecondsPerSecond};
  syscall(SYS_futex, &word, FUTEX_WAIT_BITSET_PRIVATE, expected, deadline.isNever() ? nullptr : &time,
          nullptr, FUTEX_BITSET_MATCH_ANY);
  errno = savedError;
}

void futexWake(const std::atomic<uint32_t> &word, int count) {
  syscall(SYS_futex, &word, FUTEX_WAKE_PRIVATE, count);
}

bool spinningCanHelp() {
  static const bool hasSeveralProcessors = [] {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) != 0 || CPU_COUNT(&allowed) > 1;
  }();
  return hasSeveralProcessors;
}

void LeafMutex::lockContended(std::atomic<uint32_t> &word, void (*sleep)(const std::atomic<uint32_t> &)) {
  for (unsigned spins = spinningCanHelp() ? lockSpins : 0; spins != 0; --spins) {
    uint32_t seen = word.load(std::memory_order_relaxed);
    if (seen == 0 && word.compare_exchange_strong(seen, 1, std::memory_order_acquire))
      return;
    spinPause();
  }
  while (word.exchange(contended, std::memory_order_acquire) != 0)
    sleep(word);
}

} // namespace jaot
