#include "runtime/threads/Mutex.h"

#include "runtime/threads/Futex.h"
#include "runtime/threads/Thread.h"

namespace jaot {

// A thread is safe only while it sleeps, so it never sits out a safepoint with a lock that it has yet to use.
void Mutex::lock() {
  if (uint32_t unlocked = 0; word.compare_exchange_strong(unlocked, 1, std::memory_order_acquire))
    return;
  LeafMutex::lockContended(word, [](const std::atomic<uint32_t> &held) {
    auto sleep = [&] { futexWait(held, LeafMutex::contended); };
    if (Thread::currentOrNull())
      whileSafe(sleep);
    else
      sleep();
  });
}

void Mutex::unlock() { LeafMutex::release(word); }

} // namespace jaot
