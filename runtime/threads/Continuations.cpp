#include "runtime/threads/Continuations.h"

#include "runtime/interpreter/Calls.h"
#include "runtime/threads/ContinuationStacks.h"
#include "runtime/threads/Exceptions.h"
#include "runtime/threads/PlatformThread.h"
#include "runtime/threads/SwitchStack.h"

#include <utility>

namespace jaot {
namespace {

constinit KnownField<jlong> stackField("jdk/internal/vm/Continuation", "vmStack");
constinit KnownMethod enterMethod("jdk/internal/vm/Continuation", "enter");

ContinuationStack &currentContinuation() {
  return static_cast<ContinuationStack &>(*PlatformThread::current().stack);
}

/// Returns when something switches back, perhaps on another thread.
[[gnu::always_inline]] inline void switchTo(JavaStack &to) {
  PlatformThread &thread = PlatformThread::current();
  JavaStack &from = *std::exchange(thread.stack, &to);
  from.rest.interpreterFrames = std::exchange(thread.interpreterFrames, to.rest.interpreterFrames);
  from.rest.reentries = std::exchange(thread.reentries, to.rest.reentries);
  from.rest.pinCount = std::exchange(thread.pinCount, to.rest.pinCount);
  // A limit that is raised stays so.
  uintptr_t limit = from.limit;
  thread.stackLimit.compare_exchange_strong(limit, to.limit);
  jaotSwitchStack(&from.rest.top, std::exchange(to.rest.top, nullptr));
}

void runToTheEnd(void *) noexcept {
  ContinuationStack &stack = currentContinuation();
  Object *thrown = catchJava([&] { callExactly(enterMethod.get(), stack.continuation, false); });
  Thread::current().pendingException = thrown;
  stack.hasEnded = true;
  switchTo(*stack.parent);
}

ContinuationStack &startOn(Object &continuation, bool isVirtualThread) {
  enterMethod.get();
  ContinuationStack *stack = ContinuationStack::allocate(continuation);
  if (!stack)
    raise("java/lang/OutOfMemoryError", "unable to reserve a stack for a virtual thread");
  stack->isVirtualThread = isVirtualThread;
  stack->rest = {.top = prepareFirstSwitch(stack->base, runToTheEnd, nullptr)};
  stackField.set(continuation, reinterpret_cast<jlong>(stack));
  return *stack;
}

size_t lockCount() {
  PlatformThread &thread = PlatformThread::current();
  return thread.lockStackTop - thread.javaThread->locks.begin;
}

} // namespace

ContinuationStack *stackOf(Object &continuation) {
  return reinterpret_cast<ContinuationStack *>(stackField.get(continuation));
}

void runContinuation(Object &continuation, bool isVirtualThread) {
  ContinuationStack *resumed = stackOf(continuation);
  if (resumed)
    resumed->claim();
  ContinuationStack &stack = resumed ? *resumed : startOn(continuation, isVirtualThread);

  PlatformThread &thread = PlatformThread::current();
  JavaStack &caller = *thread.stack;
  JavaStack &callingThread = *thread.javaThread;
  stack.parent = &caller;
  stack.noteRunning();
  if (isVirtualThread)
    thread.useLocksOf(stack);
  else
    stack.locksAtEntry = lockCount();

  // The caller cannot move while its continuation runs, so `thread` is still right afterwards.
  switchTo(stack);

  if (isVirtualThread)
    thread.useLocksOf(callingThread);
  stack.parent = nullptr;
  caller.idleCollections = 0;

  if (!stack.hasEnded)
    return stack.unclaim();
  stackField.set(continuation, 0);
  stack.release();
  if (Object *thrown = takePendingException())
    raise(*thrown);
}

PinReason pinReason() {
  PlatformThread &thread = PlatformThread::current();
  if (thread.pinCount != 0)
    return PinReason::CriticalSection;
  if (thread.reentries)
    return PinReason::NativeFrame;
  // Such a monitor belongs to the thread, which the continuation would leave.
  if (!thread.stack->isVirtualThread && lockCount() != currentContinuation().locksAtEntry)
    return PinReason::Monitor;
  return PinReason::None;
}

void yieldContinuation() { switchTo(*currentContinuation().parent); }

} // namespace jaot
