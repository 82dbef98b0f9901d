// The lock is always the two bits in the object's header, and its owner is whoever has the object on its lock
// stack. `inflated` only adds that the owner must wake someone from MonitorTable.h as it leaves. It clears
// both bits as it does, so that until the woken thread runs, and for good once contention ends, everyone is
// back on the inline paths; the woken thread sets `inflated` again for those behind it.
#include "runtime/threads/Monitors.h"

#include "runtime/threads/Exceptions.h"
#include "runtime/threads/ThreadObject.h"
#include "runtime/threads/VirtualThreads.h"

#include <algorithm>
#include <mutex>

namespace jaot {
namespace {

using State = MonitorWaiter::State;

// A spinner looks at the header less and less often, so that the owner keeps the cache line.
constexpr unsigned firstSpinPauses = 8;
constexpr unsigned mostSpinRounds = 8;
constexpr unsigned fewestSpinRounds = 2;

// A pinned virtual thread may hold the only carrier that the woken thread could run on, so it looks for
// itself.
constexpr int64_t pinnedRecheckMilliseconds = 8;

Object *repeatedEntry(Object &object) {
  return reinterpret_cast<Object *>(reinterpret_cast<char *>(&object) + 1);
}

uint32_t lockBits(const Object &object) {
  return object.status.load(std::memory_order_relaxed) & layout::lockMask;
}

bool changeLockBits(Object &object, uint32_t from, uint32_t to) {
  uint32_t status = object.status.load(std::memory_order_relaxed);
  while ((status & layout::lockMask) == from)
    if (object.status.compare_exchange_weak(status, (status & ~layout::lockMask) | to))
      return true;
  return false;
}

/// The calling thread's newest entry for the object, or null.
Object **findEntry(Object &object) {
  Object **entry = Thread::current().lockStackTop - 1;
  while (*entry && *entry != &object && *entry != repeatedEntry(object))
    --entry;
  return *entry ? entry : nullptr;
}

void pushEntry(Object *entry) {
  PlatformThread &thread = PlatformThread::current();
  if (thread.lockStackTop == thread.lockStackEnd) [[unlikely]] {
    LockStack &locks = thread.javaThread->locks;
    locks.top = thread.lockStackTop;
    locks.grow();
    thread.lockStackTop = locks.top;
    thread.lockStackEnd = locks.end;
  }
  *thread.lockStackTop++ = entry;
}

[[noreturn]] void raiseNotOwner() {
  raise("java/lang/IllegalMonitorStateException", "current thread is not owner");
}

bool spinToLock(Object &object, uint32_t locked) {
  if (!spinningCanHelp())
    return false;
  std::atomic<uint32_t> &failures = MonitorBucket::of(object).spinFailures;
  uint32_t recentFailures = failures.load(std::memory_order_relaxed);
  for (unsigned round = 0; round < mostSpinRounds - recentFailures; ++round) {
    for (unsigned pauses = firstSpinPauses << round; pauses != 0; --pauses)
      spinPause();
    if (changeLockBits(object, layout::unlocked, locked)) {
      if (recentFailures != 0)
        failures.store(0, std::memory_order_relaxed);
      return true;
    }
  }
  failures.store(std::min(recentFailures + 1, mostSpinRounds - fewestSpinRounds), std::memory_order_relaxed);
  return false;
}

MonitorWaiter &prepareWaiter(Object &object) {
  PlatformThread &thread = PlatformThread::current();
  MonitorWaiter &waiter = thread.javaThread->waiter;
  bool unmounts = canUnmount();
  waiter.object = &object;
  waiter.thread = unmounts ? nullptr : &thread;
  waiter.virtualThread = unmounts ? thread.currentThread : nullptr;
  return waiter;
}

/// Returns the state that the waiter was in.
State leaveQueues(MonitorWaiter &waiter) {
  MonitorBucket &bucket = MonitorBucket::of(*waiter.object);
  std::lock_guard guard(bucket);
  State last = waiter.state;
  if (waiter.isQueued())
    bucket.move(waiter, State::Idle);
  return last;
}

/// False if the object turns out to be unlocked.
bool joinEntryQueue(MonitorWaiter &waiter) {
  Object &object = *waiter.object;
  MonitorBucket &bucket = MonitorBucket::of(object);
  std::lock_guard guard(bucket);
  if (!changeLockBits(object, layout::fastLocked, layout::inflated) && lockBits(object) != layout::inflated)
    return false;
  bucket.move(waiter, State::Entering);
  return true;
}

bool isPinned(const MonitorWaiter &waiter) {
  return waiter.thread && waiter.thread->currentThread != waiter.thread->platformThread;
}

/// Sleeps while the waiter is in the entry queue, or until it is time to try again anyway.
void awaitTurn(MonitorWaiter &waiter) {
  while (waiter.state == State::Entering) {
    if (waiter.virtualThread) {
      unmountToEnter(*waiter.virtualThread);
    } else if (isPinned(waiter)) {
      waiter.thread->wakeUp.await(Deadline::inMilliseconds(pinnedRecheckMilliseconds));
      if (lockBits(*waiter.object) == layout::unlocked)
        return;
    } else {
      waiter.thread->wakeUp.await(Deadline::never());
    }
  }
}

/// `last` is how the thread left the queues, if it was in one.
void lockContended(Object &object, State last) {
  for (;;) {
    uint32_t locked = last == State::WokenWithRest ? layout::inflated : layout::fastLocked;
    if (changeLockBits(object, layout::unlocked, locked) || spinToLock(object, locked))
      return;
    MonitorWaiter &waiter = prepareWaiter(object);
    if (!joinEntryQueue(waiter))
      continue;
    if (waiter.thread) {
      ThreadStatusScope status(ThreadStatus::Blocked);
      awaitTurn(waiter);
    } else {
      awaitTurn(waiter);
    }
    last = leaveQueues(waiter);
  }
}

void unlockAndWake(Object &object) {
  MonitorBucket &bucket = MonitorBucket::of(object);
  std::unique_lock guard(bucket);
  changeLockBits(object, layout::inflated, layout::unlocked);
  MonitorWaiter *waiter = bucket.first(object, State::Entering);
  if (!waiter)
    return;
  PlatformThread *thread = waiter->thread;
  Object *virtualThread = waiter->virtualThread;
  bucket.move(*waiter, waiter->next == waiter ? State::WokenLast : State::WokenWithRest);
  guard.unlock();
  if (thread)
    thread->wakeUp.give();
  else
    unblockVirtualThread(*virtualThread);
}

void unlock(Object &object) {
  if (!changeLockBits(object, layout::fastLocked, layout::unlocked))
    unlockAndWake(object);
}

void awaitNotification(MonitorWaiter &waiter, jlong milliseconds) {
  if (waiter.virtualThread)
    return unmountToWait(*waiter.virtualThread, milliseconds);
  Deadline deadline = milliseconds ? Deadline::inMilliseconds(milliseconds) : Deadline::never();
  ThreadObject self(*waiter.thread->platformThread);
  while (waiter.state == State::Waiting && !self.isInterrupted() && !deadline.hasPassed())
    waiter.thread->wakeUp.awaitHandOver(deadline);
}

/// Lets go of the monitor, and returns out of the queues without it.
State sitInWaitSet(MonitorWaiter &waiter, jlong milliseconds) {
  {
    MonitorBucket &bucket = MonitorBucket::of(*waiter.object);
    std::lock_guard guard(bucket);
    bucket.move(waiter, State::Waiting);
  }
  unlock(*waiter.object);
  awaitNotification(waiter, milliseconds);
  awaitTurn(waiter);
  return leaveQueues(waiter);
}

// Object.wait clears a virtual thread's flag itself, together with its carrier's.
void raiseIfInterrupted() {
  Thread &thread = Thread::current();
  ThreadObject self(*thread.currentThread);
  if (thread.currentThread == thread.platformThread ? self.takeInterrupt() : self.isInterrupted())
    raise("java/lang/InterruptedException");
}

void showNotified(MonitorWaiter &waiter) {
  if (waiter.virtualThread)
    return markNotified(*waiter.virtualThread);
  ThreadObject(*waiter.thread->platformThread).setStatus(ThreadStatus::Blocked);
  if (isPinned(waiter))
    waiter.thread->wakeUp.give();
}

} // namespace

void enterMonitor(Object &object) {
  if (!changeLockBits(object, layout::unlocked, layout::fastLocked)) {
    if (findEntry(object))
      return pushEntry(repeatedEntry(object));
    lockContended(object, State::Idle);
  }
  pushEntry(&object);
}

void exitMonitor(Object &object) {
  Object **entry = findEntry(object);
  if (!entry)
    raiseNotOwner();
  bool isRepeated = isRepeatedLockEntry(*entry);
  // Only JNI and hand-made bytecode leave monitors out of order.
  for (Object **last = --Thread::current().lockStackTop; entry != last; ++entry)
    entry[0] = entry[1];
  if (!isRepeated)
    unlock(object);
}

void exitAllMonitors() {
  for (Thread &thread = Thread::current(); thread.lockStackTop[-1];)
    if (Object *entry = *--thread.lockStackTop; !isRepeatedLockEntry(entry))
      unlock(*entry);
}

bool holdsMonitor(Object &object) { return lockBits(object) != layout::unlocked && findEntry(object); }

// The entries stay on the lock stack meanwhile: nothing that would consult them runs in this Java thread.
void waitOnMonitor(Object &object, jlong milliseconds) {
  if (!holdsMonitor(object))
    raiseNotOwner();
  raiseIfInterrupted();

  MonitorWaiter &waiter = prepareWaiter(object);
  State last = State::Idle;
  if (waiter.virtualThread) {
    clearNotified(*waiter.virtualThread);
    last = sitInWaitSet(waiter, milliseconds);
  } else {
    ThreadStatusScope status(milliseconds ? ThreadStatus::TimedWaiting : ThreadStatus::Waiting);
    last = sitInWaitSet(waiter, milliseconds);
  }
  lockContended(object, last);

  // JLS 17.2.4: a notification must not be lost to an interrupt.
  if (last == State::Waiting)
    raiseIfInterrupted();
}

void notifyMonitor(Object &object, bool all) {
  if (!holdsMonitor(object))
    raiseNotOwner();
  MonitorBucket &bucket = MonitorBucket::of(object);
  if (bucket.isEmpty()) // Whoever waits joined while holding this monitor, so we would see them.
    return;
  std::lock_guard guard(bucket);
  while (MonitorWaiter *waiter = bucket.first(object, State::Waiting)) {
    bucket.move(*waiter, State::Entering);
    showNotified(*waiter);
    changeLockBits(object, layout::fastLocked, layout::inflated);
    if (!all)
      break;
  }
}

} // namespace jaot
