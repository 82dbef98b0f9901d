// The roots that threads hold. What a stack points at soon becomes old, so a young collection passes over the
// stacks that have not run for a while, and its pause does not grow with the number of parked threads.
#include "jni/NativeCalls.h"
#include "runtime/heap/Heap.h"
#include "runtime/interpreter/Interpreter.h"
#include "runtime/threads/ContinuationStacks.h"
#include "runtime/threads/DormantStacks.h"
#include "runtime/threads/PlatformThread.h"
#include "runtime/threads/Safepoint.h"
#include "runtime/threads/VirtualThreads.h"

namespace jaot {
namespace {

bool holdsOnlyOld(const JavaStack &stack) { return stack.idleCollections >= collectionsUntilOld; }

void age(JavaStack &stack, bool wasFull) {
  stack.idleCollections = wasFull || holdsOnlyOld(stack) ? collectionsUntilOld : stack.idleCollections + 1;
}

/// One that waits for a monitor is kept, for the monitor's queue knows it.
bool isDormant(const ContinuationStack &stack) {
  return stack.use != ContinuationStack::Use::Claimed && holdsOnlyOld(stack) && !stack.waiter.isQueued();
}

void visitUpToBase(const ThreadRootVisitor &visitor, uintptr_t top, const JavaStack &stack) {
  if (top != 0)
    visitor.conservative(reinterpret_cast<const void *>(top), reinterpret_cast<const void *>(stack.base));
}

void visitPlatformThread(const ThreadRootVisitor &visitor, PlatformThread &thread, bool youngOnly) {
  for (Object **root :
       {&thread.pendingException, &thread.currentThread, &thread.platformThread, &thread.scopedValueCache})
    visitor.precise(*root);
  if (thread.jni)
    visitJniLocals(*thread.jni, visitor.precise);

  JavaStack &own = thread.ownStack;
  bool isOnOwnStack = thread.stack == &own;
  if (youngOnly && isOnOwnStack && holdsOnlyOld(own))
    return;
  clearDeadSlots(thread.interpreterFrames);
  thread.javaThread->locks.top = thread.lockStackTop;
  visitor.conservative(own.locks.begin, own.locks.top);
  visitor.conservative(std::begin(thread.anchor.calleeSaved), std::end(thread.anchor.calleeSaved));
  visitUpToBase(visitor, thread.anchor.stackPointer, *thread.stack);
  if (!isOnOwnStack)
    visitUpToBase(visitor, reinterpret_cast<uintptr_t>(own.rest.top), own);
}

void visitContinuation(FunctionRef<void(const void *, const void *)> conservative,
                       const ContinuationStack &stack) {
  conservative(&stack.continuation, &stack.continuation + 1);
  if (stack.waiter.isQueued())
    conservative(&stack.waiter.virtualThread, &stack.waiter.virtualThread + 1);
  conservative(stack.locks.begin, stack.locks.top);
  if (stack.rest.top) {
    if (!stack.packedFrames)
      clearDeadSlots(stack.rest.interpreterFrames);
    std::span<const char> frames = stack.restingFrames();
    conservative(frames.data(), frames.data() + frames.size());
  }
}

} // namespace

void visitThreadRoots(const ThreadRootVisitor &visitor, bool youngOnly) {
  for (PlatformThread *thread = firstThread(); thread; thread = thread->next)
    visitPlatformThread(visitor, *thread, youngOnly);
  visitor.precise(virtualThreadsToUnblock());
  auto visit = [&](ContinuationStack &stack) {
    if (!isDormant(stack))
      visitContinuation(visitor.conservative, stack);
  };
  if (youngOnly)
    forEachRunContinuationStack(visit);
  else
    forEachContinuationStack(visit);
}

void afterCollectionInThreads(bool wasFull) {
  for (PlatformThread *thread = firstThread(); thread; thread = thread->next)
    age(thread->ownStack, wasFull);
  // One that is mounted goes on without noteRunning.
  forgetRunContinuationStacks([&](ContinuationStack &stack) {
    age(stack, wasFull);
    return !stack.parent && holdsOnlyOld(stack);
  });
}

void forEachDormantStack(FunctionRef<void(DormantStack)> visit) {
  forEachContinuationStack([&](ContinuationStack &stack) {
    if (isDormant(stack))
      visit(DormantStack(stack));
  });
}

Object &DormantStack::continuation() const { return *stack->continuation; }

void DormantStack::visit(FunctionRef<void(const void *, const void *)> conservative) const {
  visitContinuation(conservative, *stack);
}

void DormantStack::discard() const { stack->release(); }

} // namespace jaot
