#include "runtime/stack/StackWalker.h"

#include "runtime/loader/Class.h"
#include "runtime/threads/PlatformThread.h"

namespace jaot {
namespace {

uintptr_t addressOf(const void *pointer) { return reinterpret_cast<uintptr_t>(pointer); }

} // namespace

FrameCursor::FrameCursor(void *framePointer)
    : stack(PlatformThread::current().stack), framePointer(addressOf(framePointer)),
      interpreted(Thread::current().interpreterFrames), reentry(Thread::current().reentries) {}

FrameCursor::FrameCursor(const JavaStack &stack) { resume(stack); }

FrameCursor::FrameCursor(const Thread &thread)
    : stack(static_cast<const PlatformThread &>(thread).stack), interpreted(thread.interpreterFrames),
      reentry(thread.reentries) {
  moveTo(thread.anchor);
}

void FrameCursor::moveTo(const Anchor &anchor) {
  framePointer = anchor.framePointer;
  programCounter = anchor.programCounter;
}

void FrameCursor::resume(const JavaStack &resting) {
  stack = &resting;
  framePointer = resting.rest.top->framePointer;
  programCounter = resting.rest.top->returnAddress;
  interpreted = resting.rest.interpreterFrames;
  reentry = resting.rest.reentries;
}

inline void FrameCursor::leaveMachineFrame() {
  if (reentry && addressOf(reentry) < framePointer) {
    moveTo(reentry->outer);
    reentry = reentry->previous;
    return;
  }
  const auto *saved = reinterpret_cast<const uintptr_t *>(framePointer);
  programCounter = saved[1];
  // The C library, which called the outermost frame, has its own use for the register.
  framePointer = saved[0] > framePointer && saved[0] < stack->base ? saved[0] : 0;
}

bool FrameCursor::next(JavaFrame &frame) {
  while (!position.scope) {
    if (interpreted && (framePointer == 0 || addressOf(interpreted) < framePointer)) {
      frame = {interpreted->method, interpreted->bytecodeIndex};
      interpreted = interpreted->caller;
      return true;
    }
    if (framePointer != 0) {
      if (std::optional<CallSite> site = findCallSite(programCounter))
        position = site->position;
      leaveMachineFrame();
    } else if (stack->parent && !stack->isVirtualThread) {
      resume(*stack->parent);
    } else {
      return false;
    }
  }
  frame = {position.method(), position.bytecodeIndex};
  position = position.caller();
  return true;
}

void walkStack(FunctionRef<bool(const JavaFrame &)> visit) {
  FrameCursor cursor(__builtin_frame_address(0));
  for (JavaFrame frame; cursor.next(frame) && visit(frame);) {
  }
}

bool isCallMachinery(const Method &method) {
  if (method.isLambdaForm)
    return true;
  const Class &holder = *method.holder;
  if (holder.name == "java/lang/reflect/Method")
    return method.name == "invoke";
  for (const Class *klass = &holder; klass; klass = klass->super)
    if (klass->name == "jdk/internal/reflect/MethodAccessorImpl")
      return klass->isJdk();
  return false;
}

Class *findCallerClass() {
  FrameCursor cursor(__builtin_frame_address(0));
  JavaFrame frame;
  if (!cursor.next(frame))
    return nullptr;
  // Only the interpreter is sure to give Reflection.getCallerClass a frame.
  if (frame.method->isNative() && frame.method->name == "getCallerClass" && !cursor.next(frame))
    return nullptr;
  while (cursor.next(frame))
    if (!isCallMachinery(*frame.method))
      return frame.method->holder;
  return nullptr;
}

} // namespace jaot
