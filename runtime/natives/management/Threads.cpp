// What ThreadMXBean needs from the VM. The rest of it is Java: see ThreadCapture and ThreadImplPatch.
#include "runtime/heap/History.h"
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

/// In nanoseconds.
template <bool UserOnly>
jlong processorTime(const PlatformThread &thread) {
  clockid_t clock;
  if (!thread.id || pthread_getcpuclockid(thread.id, &clock) != 0)
    return 0;
  // Linux keeps a clock's kind in its two lowest bits, and 1 counts user time alone.
  return nanosecondsOf(UserOnly ? (clock & ~3) | 1 : clock);
}

/// Another thread may be changing buffers just now, so its figure leaves the one that it has in the count.
jlong allocatedBytes(const PlatformThread &thread) {
  bool isCaller = &thread == &PlatformThread::current();
  return thread.claimedBytes - (isCaller ? thread.allocationEnd - thread.allocationTop : 0);
}

/// -1 if no thread with this id is alive. Zero means the caller.
template <jlong Figure(const PlatformThread &)>
jlong ofThread(jlong id) {
  if (id == 0)
    return Figure(PlatformThread::current());
  std::lock_guard guard(threadListLock);
  for (const PlatformThread *thread = firstThread(); thread; thread = thread->next)
    if (thread->platformThread && ThreadObject(*thread->platformThread).id() == id)
      return Figure(*thread);
  return -1;
}

template <jlong Figure(const PlatformThread &)>
void ofThreads(LongArray *ids, LongArray *figures) {
  for (jint index = 0; index < ids->length; ++index)
    figures->data()[index] = ofThread<Figure>(ids->data()[index]);
}

/// The figures cost nothing and are always kept; Java remembers the switch.
void ignoreSwitch(bool) {}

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

JAOT_NATIVES("sun/management/ThreadImpl", native<liveThreads>("getThreads"),
             native<ofThread<processorTime<false>>>("getThreadTotalCpuTime0"),
             native<ofThreads<processorTime<false>>>("getThreadTotalCpuTime1"),
             native<ofThread<processorTime<true>>>("getThreadUserCpuTime0"),
             native<ofThreads<processorTime<true>>>("getThreadUserCpuTime1"),
             native<ofThread<allocatedBytes>>("getThreadAllocatedMemory0"),
             native<ofThreads<allocatedBytes>>("getThreadAllocatedMemory1"),
             native<[] { return static_cast<jlong>(bytesEverAllocated()); }>("getTotalThreadAllocatedMemory"),
             native<ignoreSwitch>("setThreadCpuTimeEnabled0"),
             native<ignoreSwitch>("setThreadAllocatedMemoryEnabled0"),
             native<[] { threadCounts.peak = threadCounts.live.load(); }>("resetPeakThreadCount0"));

JAOT_NATIVES("sun/management/VMManagementImpl",
             native<[](Object *) { return threadCounts.started.load(); }>("getTotalThreadCount"),
             native<[](Object *) { return threadCounts.live.load(); }>("getLiveThreadCount"),
             native<[](Object *) { return threadCounts.peak.load(); }>("getPeakThreadCount"),
             native<daemonCount>("getDaemonThreadCount"));

} // namespace jaot
