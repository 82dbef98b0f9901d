// The ops that a method has only while someone may compile it: its counters, and the way into a compiled
// loop.
#include "runtime/interpreter/Handlers.h"
#include "runtime/interpreter/Routine.h"
#include "runtime/stack/CompiledCalls.h"
#include "runtime/threads/Monitors.h"

namespace jaot::interpreter {
namespace {

void onHotMethod(Frame &frame, Op &) { jit::onHotMethod(*frame.routine->candidate); }

[[gnu::noinline]] JAOT_HANDLER(onHotLoop) {
  frame->moveTo(*op);
  Routine &routine = *frame->routine;
  jit::onHotLoop(*routine.loops[op->a], *routine.candidate, routine.calls);
  JAOT_CONTINUE_IN(loop);
}

LoopExit enterLoop(const jit::Candidate &candidate, Frame &frame) {
  Value slots{.j = std::bit_cast<jlong>(frame.slots())};
  return std::bit_cast<LoopExit>(
      callMachineCode(reinterpret_cast<const void *>(uintptr_t{candidate.entry}), "JI", &slots).i);
}

/// The loop's code has a frame of its own, which stands for this one in stack traces meanwhile.
[[gnu::noinline]] JAOT_HANDLER(runCompiledLoop) {
  Routine &routine = *frame->routine;
  jit::Candidate &candidate = *routine.loops[op->a];
  frame->pop();
  LoopExit exit = enterLoop(candidate, *frame);

  Object *exception = takePendingException();
  if (exception || exit.bytecodeIndex == LoopExit::returned) {
    if (!routine.isSynchronized || attempt([&] { exitMonitor(*frame->get<Object *>(routine.ownerSlot())); }))
      Thread::current().pendingException = exception;
    return frame->slots()[0];
  }

  frame->bytecodeIndex = exit.bytecodeIndex;
  frame->deadSlots = 0;
  Thread::current().interpreterFrames = frame;
  if (candidate.loop->contains(exit.bytecodeIndex) && --candidate.countdown <= 0)
    jit::onOutdatedCode(candidate);
  JAOT_DISPATCH(routine.opAt(exit.bytecodeIndex, exit.stackDepth));
}

} // namespace

JAOT_HANDLER(countCall) {
  if (--frame->routine->candidate->countdown <= 0) [[unlikely]]
    JAOT_CONTINUE_IN(inRuntime<onHotMethod>);
  JAOT_DISPATCH(op + 1);
}

JAOT_HANDLER(countedLoop) {
  jit::Candidate &candidate = *frame->routine->loops[op->a];
  // At the stack's limit the code would throw where the interpreter need not.
  if (candidate.entry.load(std::memory_order_acquire) && hasRoomFor(*frame->routine, Thread::current()))
    JAOT_CONTINUE_IN(runCompiledLoop);
  if (--candidate.countdown <= 0) [[unlikely]]
    JAOT_CONTINUE_IN(onHotLoop);
  JAOT_CONTINUE_IN(loop);
}

JAOT_HANDLER(countEdge) {
  op->setWide(op->wide() + 1);
  JAOT_DISPATCH(op + 1);
}

JAOT_HANDLER(countReceiver) {
  if (auto *receiver = frame->get<Object *>(op->a))
    std::bit_cast<ReceiverCounter *>(op->wide())->add(*receiver->klass);
  JAOT_DISPATCH(op + 1);
}

} // namespace jaot::interpreter
