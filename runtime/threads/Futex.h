// The kernel's wait queues, and a lock made straight from them. Nothing here makes the thread safe.
#pragma once

#include <atomic>
#include <compare>
#include <cstdint>

namespace jaot {

/// A moment on the monotonic clock.
struct Deadline {
  int64_t nanoseconds = INT64_MAX;

  static Deadline never() { return {}; }
  /// One too far off to count is never reached.
  static Deadline inNanoseconds(int64_t delay);
  static Deadline inMilliseconds(int64_t delay);

  bool isNever() const { return nanoseconds == INT64_MAX; }
  bool hasPassed() const;
  auto operator<=>(const Deadline &) const = default;
};

/// Sleeps if the word has the expected value. May return early. Keeps errno.
void futexWait(const std::atomic<uint32_t> &word, uint32_t expected, Deadline deadline = {});
/// A signal handler may call this.
void futexWake(const std::atomic<uint32_t> &word, int count = INT32_MAX);

/// False with one processor, where whatever we wait for cannot happen meanwhile.
bool spinningCanHelp();

inline void spinPause() { __builtin_ia32_pause(); }

/// For a few instructions that reach no safepoint, so that a stopped world finds it unlocked.
class LeafMutex {
public:
  void lock() {
    if (uint32_t unlocked = 0; !word.compare_exchange_strong(unlocked, 1, std::memory_order_acquire))
      lockContended(word, [](const std::atomic<uint32_t> &held) { futexWait(held, contended); });
  }
  void unlock() { release(word); }

  // The protocol, which Mutex shares: a word is 0 when free, 1 when held, and 2 if someone may be asleep.
  static constexpr uint32_t contended = 2;
  static void lockContended(std::atomic<uint32_t> &word, void (*sleep)(const std::atomic<uint32_t> &));
  static void release(std::atomic<uint32_t> &word) {
    if (word.exchange(0, std::memory_order_release) == contended)
      futexWake(word, 1);
  }

private:
  std::atomic<uint32_t> word{0};
};

} // namespace jaot
