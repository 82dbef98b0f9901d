// The ways into the interpreter, and out of it to native methods.
#include "runtime/interpreter/Interpreter.h"

#include "jni/NativeCalls.h"
#include "runtime/interpreter/Routine.h"
#include "runtime/jit/InstalledCode.h"
#include "runtime/natives/Native.h"
#include "runtime/profile/RecordedClasses.h"
#include "runtime/stack/CompiledCalls.h"
#include "runtime/threads/Monitors.h"

namespace jaot {

using namespace interpreter;

namespace {

/// Checks the limit at each step down, since a frame can be far larger than the slack below the limit.
[[gnu::noinline]] void requireStack(size_t size) {
  constexpr size_t step = 1024;
  checkStackLimit();
  if (size <= step)
    return;
  void *taken = __builtin_alloca(step);
  requireStack(size - step);
  asm volatile("" : : "r"(taken));
}

/// Volatile, since a call of memmove is slow for so few words.
void copyArguments(Frame &frame, const volatile Value *arguments, size_t count) {
  for (size_t slot = 0; slot < count; ++slot)
    frame.slots()[slot].j = arguments[slot].j;
}

Value callBoundNative(Method &method, const Value *arguments) {
  if (!method.holder->isJdk())
    return callJniMethod(method, arguments);
  void *code = method.nativeCode.load(std::memory_order_acquire);
  if (!code && !attempt([&] { code = bindJdkNative(method); }))
    return {};
  return callMachineCode(code, method, arguments);
}

[[gnu::noinline]] Value callSynchronizedNative(Method &method, const Value *arguments) {
  Object &lock = method.isStatic() ? *method.holder->mirror() : *arguments[0].l;
  if (!attempt([&] { enterMonitor(lock); }))
    return {};
  Value result = callBoundNative(method, arguments);
  Object *exception = takePendingException();
  if (attempt([&] { exitMonitor(lock); }))
    Thread::current().pendingException = exception;
  return result;
}

[[gnu::noinline]] Value callNative(Method &method, const Value *arguments) {
  if (!attempt(checkStackLimit))
    return {};
  Thread &thread = Thread::current();
  InterpreterFrame frame{thread.interpreterFrames, &method, 0};
  thread.interpreterFrames = &frame;
  Value result = method.isSynchronized() ? callSynchronizedNative(method, arguments)
                                         : callBoundNative(method, arguments);
  Thread::current().interpreterFrames = frame.caller;
  return result;
}

} // namespace

Value interpret(Method &method, const Value *arguments) noexcept {
  if (method.isNative())
    return callNative(method, arguments);
  Routine *routine = peekRoutine(method);
  if (!routine || !hasRoomFor(*routine, Thread::current())) [[unlikely]] {
    bool isReady = attempt([&] {
      checkStackLimit();
      activateRecordedClass(*method.holder);
      routine = &routineOf(method);
      requireStack(routine->frameSize);
    });
    if (!isReady)
      return {};
    if (runsCompiled(method))
      return invokeLeavingPending(method, arguments);
  }
  auto *frame = JAOT_STACK_ROOM(Frame, routine->frameSize);
  copyArguments(*frame, arguments, routine->argumentSlots);
  pushFrame(*frame, Thread::current(), *routine);
  return routine->start->handler(frame, routine->start);
}

Value invokeLeavingPending(Method &method, const Value *arguments) noexcept {
  if (runsCompiled(method))
    return callMachineCode(reinterpret_cast<const void *>(uintptr_t{method.code}), method, arguments);
  return interpret(method, arguments);
}

Value invoke(Method &method, const Value *arguments) {
  Value result = invokeLeavingPending(method, arguments);
  if (Thread::current().pendingException)
    throw JavaException();
  return result;
}

Value executeInstruction(Method &method, uint32_t bytecodeIndex, const Value *operands,
                         uintptr_t returnAddress) noexcept {
  constexpr uint64_t runsUntilOutdated = 2000;
  Routine &routine = routineOfInstruction(method, bytecodeIndex);
  if (jit::isRunTimeCode(returnAddress) && ++routine.calls % runsUntilOutdated == 0)
    jit::noteUnresolvedInstruction(returnAddress);
  // The frame stays off the thread's list, so popping it changes nothing.
  auto *frame = JAOT_STACK_ROOM(Frame, routine.frameSize);
  *frame = {{Thread::current().interpreterFrames, &method, 0}, 0, &routine};
  copyArguments(*frame, operands, routine.argumentSlots);
  return routine.start->handler(frame, routine.start);
}

void clearDeadSlots(InterpreterFrame *innermost) {
  for (InterpreterFrame *listed = innermost; listed; listed = listed->caller)
    for (unsigned dead = listed->deadSlots; dead; dead &= dead - 1) {
      auto *frame = static_cast<Frame *>(listed); // A native method's frame has no dead slots.
      frame->slots()[frame->routine->stackBase + std::countr_zero(dead)] = {};
    }
}

namespace interpreter {

Instruction instructionOf(const Frame &frame, const Op &op) {
  return decodeInstruction(frame.routine->code->bytes, op.bytecodeIndex);
}

Handler publishOnceInitialized(const Frame &frame, Op &op, Class &klass, Handler linked) {
  initializeClass(klass);
  // No other thread can be running the class's own initializer.
  if (klass.isInitialized() || (frame.method->holder == &klass && frame.method->name == "<clinit>"))
    op.publish(linked);
  return linked;
}

} // namespace interpreter
} // namespace jaot
