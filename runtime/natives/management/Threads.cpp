// What ThreadMXBean needs from the VM. The rest of it is Java: see ThreadCapture and ThreadImplPatch.
#include "runtime/natives/Native.h"
#include "runtime/support/Clock.h"
#include "runtime/threads/Lifecycle.h"
#include "runtime/threads/ThreadDump.h"
#include "runtime/threads/ThreadObject.h"

#include <mutex>

namespace jaot {
namespace {

constexpr const char *captureClass = "jdk/internal/vm/ThreadCapture";
constinit KnownField<jint> statusField{captureClass, "status"};
constinit KnownField<jlong> blockedCountField{captureClass, "blockedCount"};
constinit KnownField<jlong> waitedCountField{captureClass, "waitedCount"};
constinit KnownField<Object *> monitorField{captureClass, "awaitedMonitor"};
constinit KnownField<Object *> parkBlockerField{captureClass, "parkBlocker"};
constinit KnownField<Object *> parkOwnerField{captureClass, "parkBlockerOwner"};
constinit KnownField<ObjectArray *> heldField{captureClass, "heldMonitors"};
constinit KnownField<Object *> framesField{captureClass, "frames"};

constinit KnownField<Object *> synchronizerOwner{"java/util/concurrent/locks/AbstractOwnableSynchronizer",
                                                 "exclusiveOwnerThread"};
constinit KnownClass objectClass{"java/lang/Object"};

/// Runs at a safepoint, and so allocates nothing in the heap.
void record(Object &capture, const PlatformThread &thread, std::vector<Handle> &held) {
  ThreadStatus status = ThreadObject(*thread.platformThread).status();
  statusField.set(capture, static_cast<jint>(status));
  blockedCountField.set(capture, thread.blockedCount);
  waitedCountField.set(capture, thread.waitedCount);
  monitorField.set(capture, awaitedBy(thread));
  for (Object *monitor : monitorsOf(thread))
    held.push_back(Handle::make(monitor));

  Object *blocker = ThreadObject(*thread.currentThread).parkBlocker();
  if (!blocker || (status != ThreadStatus::Parked && status != ThreadStatus::TimedParked))
    return;
  parkBlockerField.set(capture, blocker);
  if (blocker->klass->isSubtypeOf(*synchronizerOwner.field().holder))
    parkOwnerField.set(capture, synchronizerOwner.get(*blocker));
}

void capture(ObjectArray *threads, ObjectArray *captures) {
  synchronizerOwner.field(); // Its class cannot be loaded at the safepoint.
  std::vector<std::vector<Handle>> held(threads->length);
  ObjectArray *traces = stackTracesOf(*threads, [&](jint index, const PlatformThread &thread) {
    record(*captures->get(index), thread, held[index]);
  });
  for (jint index = 0; index < threads->length; ++index) {
    ObjectArray *monitors = allocateObjectArray(objectClass.get(), static_cast<jint>(held[index].size()));
    for (jint count = 0; Handle &monitor : held[index]) {
      monitors->set(count++, monitor.get());
      monitor.release();
    }
    heldField.set(*captures->get(index), monitors);
    framesField.set(*captures->get(index), traces->get(index));
  }
}

/// In nanoseconds, or -1 if no such thread is alive. The id zero means the caller.
template <bool UserOnly>
jlong processorTime(jlong id) {
  std::lock_guard guard(threadListLock);
  const PlatformThread *thread = id == 0 ? &PlatformThread::current() : firstThread();
  while (id != 0 && thread && !(thread->platformThread && ThreadObject(*thread->platformThread).id() == id))
    thread = thread->next;
  if (!thread)
    return -1;
  clockid_t clock;
  if (!thread->id || pthread_getcpuclockid(thread->id, &clock) != 0)
    return 0;
  // Linux keeps a clock's kind in its two lowest bits, and 1 counts user time alone.
  return nanosecondsOf(UserOnly ? (clock & ~3) | 1 : clock);
}

template <bool UserOnly>
void processorTimes(LongArray *ids, LongArray *times) {
  for (jint index = 0; index < ids->length; ++index)
    times->data()[index] = processorTime<UserOnly>(ids->data()[index]);
}

Object *newThreadInfo(Object *thread, jint status, Object *lock, Object *lockOwner, jlong blockedCount,
                      jlong waitedCount, ObjectArray *frames, ObjectArray *monitors, IntArray *monitorDepths,
                      ObjectArray *synchronizers) {
  static constinit KnownMethod constructor{
      "java/lang/management/ThreadInfo", "<init>",
      "(Ljava/lang/Thread;ILjava/lang/Object;Ljava/lang/Thread;JJJJ[Ljava/lang/StackTraceElement;"
      "[Ljava/lang/Object;[I[Ljava/lang/Object;)V"};
  constexpr jlong unmeasuredTime = -1;
  return construct(constructor, thread, status, lock, lockOwner, blockedCount, unmeasuredTime, waitedCount,
                   unmeasuredTime, frames, monitors, monitorDepths, synchronizers);
}

jint daemonCount(Object *) {
  ObjectArray *threads = liveThreads();
  jint count = 0;
  for (jint index = 0; index < threads->length; ++index)
    count += ThreadObject(*threads->get(index)).isDaemon();
  return count;
}

} // namespace

JAOT_NATIVES(captureClass, native<capture>("capture"));

JAOT_NATIVES("sun/management/LockGraph", native<newThreadInfo>("newThreadInfo"));

JAOT_NATIVES(
    "sun/management/ThreadImpl", native<liveThreads>("getThreads"),
    native<processorTime<false>>("getThreadTotalCpuTime0"),
    native<processorTimes<false>>("getThreadTotalCpuTime1"),
    native<processorTime<true>>("getThreadUserCpuTime0"),
    native<processorTimes<true>>("getThreadUserCpuTime1"),
    native<[](bool) {}>("setThreadCpuTimeEnabled0"), // The kernel always measures; Java keeps the switch.
    native<[] { threadCounts.peak = threadCounts.live.load(); }>("resetPeakThreadCount0"));

JAOT_NATIVES("sun/management/VMManagementImpl",
             native<[](Object *) { return threadCounts.started.load(); }>("getTotalThreadCount"),
             native<[](Object *) { return threadCounts.live.load(); }>("getLiveThreadCount"),
             native<[](Object *) { return threadCounts.peak.load(); }>("getPeakThreadCount"),
             native<daemonCount>("getDaemonThreadCount"));

} // namespace jaot
