// What one thread sleeps on and any other wakes it by. A permit given early is kept, but only one.
#pragma once

#include "runtime/threads/Futex.h"

namespace jaot {

class Permit {
public:
  bool tryTake() { return word.load(std::memory_order_relaxed) == Given && word.exchange(Absent) == Given; }
  /// Waits, with the thread safe, and takes the permit. May return early without it.
  void await(Deadline deadline);
  /// As await, for a permit that another thread may be about to give.
  void awaitHandOver(Deadline deadline);
  void give();

private:
  enum : uint32_t { Absent, Given, Awaited };

  bool spin(Deadline deadline) const;

  std::atomic<uint32_t> word{Absent};
  // Each spin that fails doubles the number of waits that go without one. Only the waiting thread uses these.
  uint8_t recentFailures = 0;
  uint16_t waitsUntilSpin = 0;
};

} // namespace jaot
