#include "runtime/heap/WorkPool.h"

#include "runtime/boot/Options.h"
#include "runtime/natives/process/Resources.h"
#include "runtime/threads/Futex.h"
#include "runtime/threads/Lifecycle.h"

#include <algorithm>
#include <mutex>

namespace jaot::gc {

namespace {

constexpr size_t helperStackSize = size_t{64} << 10; // Tracing does not recurse.

class WorkPool {
public:
  bool start(DrainFunction function) {
    if (!drainForHelpers && !vmOptions().isBuildTime) {
      drainForHelpers = function;
      auto helperMain = [](void *pool) -> void * { static_cast<WorkPool *>(pool)->help(); };
      for (unsigned wanted = wantedWorkers(); workers < wanted; ++workers)
        if (!startDetachedPthread(helperStackSize, helperMain, this))
          break;
    }
    return workers > 1;
  }

  void share(WorkStack &stack) {
    if (stack.size() < 2 || unfinished.load(std::memory_order_relaxed) >= workers)
      return;
    auto middle = stack.begin() + std::ssize(stack) / 2;
    WorkStack packet(stack.begin(), middle);
    stack.erase(stack.begin(), middle);
    {
      std::lock_guard guard(lock);
      packets.push_back(std::move(packet));
      ++unfinished;
    }
    ++news;
    futexWake(news, 1);
  }

  void lead(DrainFunction drain) {
    unfinished = 1;
    drain(0, {});
    --unfinished;
    while (true) {
      uint32_t seen = news;
      if (unfinished == 0)
        return;
      if (!drainOnePacket(0, drain))
        awaitNews(seen);
    }
  }

private:
  /// Tracing is bound by memory, so a big machine gains little from its last processors.
  static unsigned wantedWorkers() {
    auto processors = static_cast<unsigned>(availableProcessors());
    return std::min({processors, 4 + processors / 2, maxWorkers});
  }

  [[noreturn]] void help() {
    setNativeThreadName("GC Helper");
    unsigned worker = ++startedHelpers;
    while (true) {
      uint32_t seen = news;
      if (!drainOnePacket(worker, drainForHelpers))
        awaitNews(seen);
    }
  }

  bool drainOnePacket(unsigned worker, DrainFunction drain) {
    std::unique_lock guard(lock);
    if (packets.empty())
      return false;
    WorkStack packet = std::move(packets.back());
    packets.pop_back();
    guard.unlock();

    drain(worker, std::move(packet));
    if (--unfinished == 0) {
      ++news;
      futexWake(news);
    }
    return true;
  }

  /// While others work, more comes sooner than the system could wake this thread.
  void awaitNews(uint32_t seen) {
    constexpr unsigned spins = 2000;
    for (unsigned i = 0; i < spins && news == seen && unfinished != 0; ++i)
      spinPause();
    if (news == seen)
      futexWait(news, seen);
  }

  LeafMutex lock;
  std::vector<WorkStack> packets;
  std::atomic<unsigned> unfinished = 0; // Packets that wait or are being drained, and the leader's own work.
  std::atomic<uint32_t> news = 0;       // Changes when a packet comes, and when the last is finished.
  std::atomic<unsigned> startedHelpers = 0;
  unsigned workers = 1;
  DrainFunction drainForHelpers = nullptr;
};

constinit WorkPool pool;

} // namespace

bool startHelpers(DrainFunction drain) { return pool.start(drain); }
void shareWork(WorkStack &stack) { pool.share(stack); }
void leadWork(DrainFunction drain) { pool.lead(drain); }

} // namespace jaot::gc
