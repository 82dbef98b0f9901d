#include "runtime/threads/Permit.h"

#include "runtime/threads/Thread.h"

#include <algorithm>

namespace jaot {

void Permit::await(Deadline deadline) {
  if (uint32_t seen = Absent; word.compare_exchange_strong(seen, Awaited))
    whileSafe([&] { futexWait(word, Awaited, deadline); });
  word.exchange(Absent);
}

// To sleep and be woken takes tens of microseconds, on a virtual machine above all.
void Permit::awaitHandOver(Deadline deadline) {
  constexpr uint8_t mostFailures = 10;
  if (waitsUntilSpin > 0) {
    --waitsUntilSpin;
  } else if (spinningCanHelp()) {
    bool isGiven = false;
    whileSafe([&] { isGiven = spin(deadline); });
    recentFailures = isGiven ? recentFailures / 2 : std::min<uint8_t>(recentFailures + 1, mostFailures);
    waitsUntilSpin = isGiven ? 0 : 1U << recentFailures;
  }
  await(deadline);
}

/// For longer than a sleeping partner takes to wake, or two threads that take turns would never both spin.
bool Permit::spin(Deadline deadline) const {
  constexpr int64_t mostNanoseconds = 60'000;
  constexpr unsigned pausesPerLook = 8;
  Deadline end = Deadline::inNanoseconds(mostNanoseconds);
  while (word.load(std::memory_order_relaxed) != Given) {
    if (end.hasPassed() || deadline.hasPassed())
      return false;
    for (unsigned pause = 0; pause < pausesPerLook; ++pause)
      spinPause();
  }
  return true;
}

void Permit::give() {
  if (word.exchange(Given) == Awaited)
    futexWake(word, 1);
}

} // namespace jaot
