// The roots that threads hold. What a stack points at soon becomes old, so a young collection passes over the
// stacks that have not run for a while, and its pause does not grow with the number of parked threads.
#include "jni/NativeCalls.h"
#include "runtime/heap/Heap.h"
#include "runtime/interpreter/Interpreter.h"
#include "runtime/threads/ContinuationStacks.h"
#include "runtime/threads/PlatformThread.h"
#include "runtime/threads/Safepoint.h"
#include "runtime/threads/VirtualThreads.h"

namespace jaot {
namespace {

bool holdsOnlyOld(const JavaStack &stack) { return stack.idleCollections >= collectionsUntilOld; }

void age(JavaStack &stack) {
  if (!holdsOnlyOld(stack))
    ++stack.idleCollections;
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

void visitContinuation(const ThreadRootVisitor &visitor, const ContinuationStack &stack) {
  visitor.conservative(&stack.continuation, &stack.continuation + 1);
  visitor.conservative(stack.locks.begin, stack.locks.top);
  if (stack.rest.top) {
    if (!stack.packedFrames)
      clearDeadSlots(stack.rest.interpreterFrames);
    std::span<const char> frames = stack.restingFrames();
    visitor.conservative(frames.data(), frames.data() + frames.size());
  }
}

} // namespace

void visitThreadRoots(const ThreadRootVisitor &visitor, bool youngOnly) {
  for (PlatformThread *thread = firstThread(); thread; thread = thread->next)
    visitPlatformThread(visitor, *thread, youngOnly);
  visitor.precise(virtualThreadsToUnblock());
  auto visit = [&](ContinuationStack &stack) { visitContinuation(visitor, stack); };
  if (youngOnly)
    forEachRunContinuationStack(visit);
  else
    forEachContinuationStack(visit);
}

void afterCollectionInThreads() {
  for (PlatformThread *thread = firstThread(); thread; thread = thread->next)
    age(thread->ownStack);
  // One that is mounted goes on without noteRunning.
  forgetRunContinuationStacks([](ContinuationStack &stack) {
    age(stack);
    return !stack.parent && holdsOnlyOld(stack);
  });
}

} // namespace jaot
