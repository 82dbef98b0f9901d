// A thread that leaves the safe state stores Running and then loads its stack limit; the stopping thread
// raises every limit and then loads the states. One of the two must see the other's store. The fence that
// this takes is put on every processor by membarrier(2), so the frequent side needs none.
//
// Limits stay raised when the world runs again. Each thread lowers its own on the way back, which is also how
// we learn that it has run since.
#include "runtime/threads/Safepoint.h"

#include "runtime/boot/Trials.h"
#include "runtime/stack/StackWalker.h"
#include "runtime/support/Fatal.h"
#include "runtime/threads/MappedFileFaults.h"
#include "runtime/threads/PlatformThread.h"

#include <linux/membarrier.h>
#include <mutex>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace jaot {
namespace {

constexpr unsigned spinsBeforeSleep = 200;
// A thread that goes into foreign code from a compiled stub wakes nobody.
constexpr int64_t recheckNanoseconds = 100'000;

constinit std::atomic<uint32_t> isStopRequested = 0;
constinit std::atomic<uint32_t> arrivals = 0;

enum class Barrier { Unprepared, Membarrier, PageProtection };
constinit Barrier barrier = Barrier::Unprepared;

/// Where membarrier is missing or forbidden: withdrawing a page interrupts each processor that runs us.
void interruptAllProcessors() {
  static void *const page = mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mprotect(page, 1, PROT_READ | PROT_WRITE) != 0)
    fatal("cannot stop the world: neither membarrier nor mprotect works");
  *static_cast<volatile char *>(page) = 1;
  mprotect(page, 1, PROT_NONE);
}

void fenceAllThreads() {
  if (barrier == Barrier::Membarrier)
    syscall(SYS_membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED, 0, 0);
  else
    interruptAllProcessors();
}

void announceArrival() {
  ++arrivals;
  futexWake(arrivals);
}

void awaitSafe(const Thread &thread) {
  for (unsigned attempt = 0;; ++attempt) {
    uint32_t seen = arrivals;
    if (thread.state == ThreadState::Safe)
      return;
    if (attempt < spinsBeforeSleep && spinningCanHelp())
      spinPause();
    else
      futexWait(arrivals, seen, Deadline::inNanoseconds(recheckNanoseconds));
  }
}

void stopWorld() {
  isStopRequested = 1;
  forEachThread([](Thread &thread) { thread.stackLimit.store(raisedStackLimit, std::memory_order_release); });
  if (firstThread()->next) {
    fenceAllThreads();
    forEachThread(&awaitSafe);
  }
}

void resumeWorld() {
  isStopRequested = 0;
  futexWake(isStopRequested);
}

bool isLimitRaised(const Thread &thread) {
  return thread.stackLimit.load(std::memory_order_acquire) == raisedStackLimit;
}

} // namespace

void prepareToStopThreads() {
  if (barrier == Barrier::Unprepared)
    barrier = syscall(SYS_membarrier, MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED, 0, 0) == 0
                  ? Barrier::Membarrier
                  : Barrier::PageProtection;
}

void waitForOtherThreads() {
  stopWorld();
  resumeWorld();
}

void onReturnFromSafe() {
  PlatformThread &thread = PlatformThread::current();
  for (;;) {
    thread.stackLimit = isOnTrial() || hasSkippedAccess() ? raisedStackLimit : thread.stack->limit;
    if (!isStopRequested)
      break;
    thread.state = ThreadState::Safe;
    announceArrival();
    while (isStopRequested)
      futexWait(isStopRequested, 1);
    thread.state = ThreadState::Running;
  }
  thread.stack->idleCollections = 0;
}

void becomeRunning(Thread &thread) {
  thread.state.store(ThreadState::Running, std::memory_order_relaxed);
  std::atomic_signal_fence(std::memory_order_seq_cst);
  if (isLimitRaised(thread)) [[unlikely]]
    onReturnFromSafe();
}

[[gnu::noinline]] void whileSafe(FunctionRef<void()> action) {
  Thread &thread = Thread::current();
  if (thread.state.load(std::memory_order_relaxed) == ThreadState::Safe)
    return action();

  // The caller's registers go into this frame, where the collector finds them.
  __builtin_unwind_init();
  asm volatile("movq %%rsp, %0" : "=m"(thread.anchor.stackPointer));
  thread.anchor.framePointer = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  thread.anchor.programCounter = 0;
  thread.state.store(ThreadState::Safe, std::memory_order_release);
  std::atomic_signal_fence(std::memory_order_seq_cst);
  if (isStopRequested.load(std::memory_order_relaxed)) [[unlikely]]
    announceArrival();

  action();
  becomeRunning(thread);
  asm volatile("" ::: "memory"); // No tail call: the anchor points into this frame.
}

NativeReentry::NativeReentry() {
  Thread &thread = Thread::current();
  becomeRunning(thread);
  outer = thread.anchor;
  previous = thread.reentries;
  thread.reentries = this;
}

NativeReentry::~NativeReentry() {
  Thread &thread = Thread::current();
  thread.reentries = previous;
  thread.anchor = outer;
  thread.state.store(ThreadState::Safe, std::memory_order_release);
}

void atSafepoint(FunctionRef<void()> action) {
  std::lock_guard guard(threadListLock);
  whileSafe([&] {
    stopWorld();
    action();
    resumeWorld();
  });
}

void forEachThread(FunctionRef<void(Thread &)> visit) {
  for (PlatformThread *thread = firstThread(); thread; thread = thread->next)
    visit(*thread);
}

} // namespace jaot
