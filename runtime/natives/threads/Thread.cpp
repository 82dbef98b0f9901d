// java.lang.Thread, and the other ways in which a platform thread sleeps.
#include "runtime/heap/Strings.h"
#include "runtime/natives/Native.h"
#include "runtime/threads/Lifecycle.h"
#include "runtime/threads/Monitors.h"
#include "runtime/threads/ThreadDump.h"
#include "runtime/threads/ThreadObject.h"

#include <algorithm>
#include <chrono>
#include <sched.h>

namespace jaot {
namespace {

void yieldProcessor() {
  whileSafe([] { sched_yield(); });
}

void sleepNanos(jlong nanoseconds) {
  PlatformThread &thread = PlatformThread::current();
  ThreadObject self(*thread.platformThread);
  ThreadStatusScope status(ThreadStatus::Sleeping);
  if (nanoseconds == 0)
    yieldProcessor();
  for (Deadline deadline = Deadline::inNanoseconds(nanoseconds);; thread.wakeUp.await(deadline)) {
    if (self.takeInterrupt())
      raise("java/lang/InterruptedException", "sleep interrupted");
    if (deadline.hasPassed())
      return;
  }
}

void interrupt(Object *threadObject) {
  if (PlatformThread *thread = ThreadObject(*threadObject).vmThread()) {
    thread->wakeUp.give();
    thread->parkPermit.give();
  }
}

jlong millisecondsSinceEpoch() {
  using namespace std::chrono;
  return duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count();
}

/// The owner of such a lock takes it again and again, and gets most done while its rivals sleep.
bool awaitsUnfairLock(Object &threadObject) {
  static constinit KnownField<Object *> parkBlocker{"java/lang/Thread", "parkBlocker"};
  constexpr std::string_view unfairLocks[] = {"java/util/concurrent/locks/ReentrantLock$NonfairSync",
                                              "java/util/concurrent/locks/ReentrantReadWriteLock$NonfairSync",
                                              "java/util/concurrent/locks/StampedLock"};
  Object *blocker = parkBlocker.get(threadObject);
  return blocker && std::ranges::count(unfairLocks, blocker->klass->name.view()) > 0;
}

/// The time is in milliseconds since the epoch, or else in nanoseconds from now with zero for never.
void park(Object *, jboolean isAbsolute, jlong time) {
  PlatformThread &thread = PlatformThread::current();
  if (thread.parkPermit.tryTake() || ThreadObject(*thread.platformThread).isInterrupted() || time < 0)
    return;
  Deadline deadline = isAbsolute
                          ? Deadline::inMilliseconds(std::max<jlong>(time - millisecondsSinceEpoch(), 0))
                      : time != 0 ? Deadline::inNanoseconds(time)
                                  : Deadline::never();
  ThreadStatusScope status(time != 0 ? ThreadStatus::TimedParked : ThreadStatus::Parked);
  if (awaitsUnfairLock(*thread.platformThread))
    thread.parkPermit.await(deadline);
  else
    thread.parkPermit.awaitHandOver(deadline);
}

void unpark(Object *, Object *threadObject) {
  if (PlatformThread *thread = threadObject ? ThreadObject(*threadObject).vmThread() : nullptr)
    thread->parkPermit.give();
}

Object *stackTraceOf(Object *threadObject) {
  ObjectArray *threads = allocateObjectArray(*threadObject->klass, 1);
  threads->set(0, threadObject);
  return stackTracesOf(*threads)->get(0);
}

} // namespace

JAOT_NATIVES(
    "java/lang/Thread", native<[] { return Thread::current().currentThread; }>("currentThread"),
    native<[] { return Thread::current().platformThread; }>("currentCarrierThread"),
    native<[](Object *, Object *thread) { Thread::current().currentThread = thread; }>("setCurrentThread"),
    native<[] { return Thread::current().scopedValueCache; }>("scopedValueCache"),
    native<[](Object *cache) { Thread::current().scopedValueCache = cache; }>("setScopedValueCache"),
    // Java asks only after the VM has cleared a thread's bindings, which this one never does.
    native<[]() -> Object * { return nullptr; }>("findScopedValueBindings"),
    native<[](Object *) {}>("ensureMaterializedForStackWalk"),
    native<[](Object *thread) { startThread(*thread); }>("start0"), native<yieldProcessor>("yield0"),
    native<sleepNanos>("sleepNanos0"), native<interrupt>("interrupt0"),
    native<[] {}>("clearInterruptEvent"),          // Only Windows has one.
    native<[](Object *, jint) {}>("setPriority0"), // HotSpot on Linux ignores it too.
    native<[](Object *, String *name) { setNativeThreadName(toUtf8(*name)); }>("setNativeName"),
    native<[](Object *object) -> jboolean { return holdsMonitor(nonNull(object)); }>("holdsLock"),
    native<liveThreads>("getThreads"), native<stackTraceOf>("getStackTrace0"),
    native<[](ObjectArray *threads) { return stackTracesOf(*threads); }>("dumpThreads"),
    native<[] { return reinterpret_cast<jlong>(&nextThreadId()); }>("getNextThreadIdOffset"));

JAOT_NATIVES(
    "java/lang/Object",
    native<[](Object *object, jlong milliseconds) { waitOnMonitor(*object, milliseconds); }>("wait0"),
    native<[](Object *object) { notifyMonitor(*object, false); }>("notify"),
    native<[](Object *object) { notifyMonitor(*object, true); }>("notifyAll"));

JAOT_NATIVES("jdk/internal/misc/Unsafe", native<park>("park"), native<unpark>("unpark"));

} // namespace jaot
