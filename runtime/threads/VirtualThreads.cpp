#include "runtime/threads/VirtualThreads.h"

#include "runtime/threads/Continuations.h"
#include "runtime/threads/ThreadObject.h"

#include <mutex>
#include <utility>

namespace jaot {
namespace {

constexpr const char *className = "java/lang/VirtualThread";
constinit KnownField<jint> stateField(className, "state");
constinit KnownField<jlong> timeoutField(className, "timeout");
constinit KnownField<jboolean> notifiedField(className, "notified");
constinit KnownField<jboolean> onWaitingListField(className, "onWaitingList");
constinit KnownField<Object *> nextField(className, "next");
constinit KnownField<Object *> carrierField(className, "carrierThread");

/// The values of VirtualThread.state that concern monitors.
enum VirtualState : jint {
  Blocking = 12,
  Blocked = 13,
  GoingToWait = 15,
  InWait = 16,
  GoingToTimedWait = 17,
  InTimedWait = 18,
};

constinit LeafMutex unblockLock;
constinit Object *toUnblock = nullptr;
constinit Permit unblockerPermit;

void unmountAs(Object &virtualThread, VirtualState state) {
  volatileField(stateField, virtualThread) = state;
  yieldContinuation();
}

} // namespace

void prepareVirtualThreads() {
  for (const KnownFieldBase *known : std::initializer_list<const KnownFieldBase *>{
           &stateField, &notifiedField, &onWaitingListField, &nextField})
    known->field();
}

bool canUnmount() {
  return PlatformThread::current().stack->isVirtualThread && pinReason() == PinReason::None;
}

void unmountToEnter(Object &virtualThread) { unmountAs(virtualThread, Blocking); }

void unmountToWait(Object &virtualThread, jlong milliseconds) {
  timeoutField.set(virtualThread, milliseconds);
  unmountAs(virtualThread, milliseconds ? GoingToTimedWait : GoingToWait);
}

void clearNotified(Object &virtualThread) { volatileField(notifiedField, virtualThread) = false; }

void markNotified(Object &virtualThread) {
  volatileField(notifiedField, virtualThread) = true;
  std::atomic_ref<jint> state = volatileField(stateField, virtualThread);
  if (jint seen = state; seen == InWait || seen == InTimedWait)
    state.compare_exchange_strong(seen, Blocked);
}

void unblockVirtualThread(Object &virtualThread) {
  if (volatileField(onWaitingListField, virtualThread).exchange(true))
    return;
  {
    std::lock_guard guard(unblockLock);
    nextField.set(virtualThread, toUnblock);
    toUnblock = &virtualThread;
  }
  unblockerPermit.give();
}

Object *takeVirtualThreadsToUnblock() {
  for (;;) {
    {
      std::lock_guard guard(unblockLock);
      if (toUnblock)
        return std::exchange(toUnblock, nullptr);
    }
    ThreadStatusScope status(ThreadStatus::Parked);
    unblockerPermit.await(Deadline::never());
  }
}

Object *&virtualThreadsToUnblock() { return toUnblock; }

Object *carrierOf(Object &thread) {
  return thread.klass->name == className ? carrierField.get(thread) : nullptr;
}

} // namespace jaot
