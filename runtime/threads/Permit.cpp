#include "runtime/threads/Permit.h"

#include "runtime/threads/Thread.h"

namespace jaot {

void Permit::await(Deadline deadline) {
  if (uint32_t seen = Absent; word.compare_exchange_strong(seen, Awaited))
    whileSafe([&] { futexWait(word, Awaited, deadline); });
  word.exchange(Absent);
}

void Permit::give() {
  if (word.exchange(Given) == Awaited)
    futexWake(word, 1);
}

} // namespace jaot
