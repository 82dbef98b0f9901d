// Branches, switches, returns and exceptions.
#include "runtime/heap/Heap.h"
#include "runtime/interpreter/Handlers.h"
#include "runtime/interpreter/Routine.h"
#include "runtime/threads/Monitors.h"

#include <algorithm>
#include <utility>

namespace jaot::interpreter {
namespace {

template <Condition Test, int Unordered, class T>
bool holds(T x, T y) {
  // A negated comparison is true of unordered operands.
  switch (Test) {
  case Condition::Equal: return x == y;
  case Condition::NotEqual: return x != y;
  case Condition::Less: return Unordered < 0 ? !(x >= y) : x < y;
  case Condition::GreaterOrEqual: return Unordered > 0 ? !(x < y) : x >= y;
  case Condition::Greater: return Unordered > 0 ? !(x <= y) : x > y;
  case Condition::LessOrEqual: return Unordered < 0 ? !(x > y) : x <= y;
  }
}

template <class T, Condition Test, Source From, int Unordered>
JAOT_HANDLER(branch) {
  if (holds<Test, Unordered>(frame->get<T>(op->b), secondOperand<T, From>(*frame, *op))) {
    asm volatile(""); // Keeps this a branch: a conditional move would make every later op wait for the test.
    JAOT_DISPATCH(op->plusBytes(op->a));
  }
  JAOT_DISPATCH(op + 1);
}

template <class T, Source From, int Unordered>
Handler branchOn(Condition condition) {
  using enum Condition;
  switch (condition) {
  case Equal: return branch<T, Equal, From, 0>;
  case NotEqual: return branch<T, NotEqual, From, 0>;
  case Less: return branch<T, Less, From, Unordered>;
  case GreaterOrEqual: return branch<T, GreaterOrEqual, From, Unordered>;
  case Greater: return branch<T, Greater, From, Unordered>;
  case LessOrEqual: return branch<T, LessOrEqual, From, Unordered>;
  }
  std::unreachable();
}

template <class T, int Unordered = 0>
Handler branchOn(Condition condition, Source second) {
  return second == Source::Slot ? branchOn<T, Source::Slot, Unordered>(condition)
                                : branchOn<T, Source::Immediate, Unordered>(condition);
}

bool mustPoll(const Frame &frame) {
  return reinterpret_cast<uintptr_t>(&frame) <= Thread::current().stackLimit.load(std::memory_order_relaxed);
}

[[gnu::noinline]] JAOT_HANDLER(pollAndJump) {
  frame->moveTo(*op);
  onSafepointPoll();
  JAOT_CONTINUE_IN(jump);
}

/// The op at a label that no op leads to. A loop can pass this way and no other back edge, so it polls.
Op *resumeAt(Frame &frame, uint32_t bytecodeIndex, uint32_t stackDepth) {
  if (mustPoll(frame))
    onSafepointPoll();
  return frame.routine->opAt(bytecodeIndex, stackDepth);
}

template <class T>
JAOT_HANDLER(returnValue) {
  Value result = frame->slots()[op->b];
  frame->pop();
  if constexpr (sizeof(T) < sizeof(jint))
    return toValue(narrowed<T>(result));
  return result;
}

JAOT_HANDLER(returnVoid) {
  (void)op;
  frame->pop();
  return {};
}

/// JVMS 2.10. If a catch type cannot be resolved, that error replaces the exception, as if thrown by the
/// handler.
const ExceptionHandler *findHandler(Frame &frame, Object *&exception) {
  uint32_t position = frame.bytecodeIndex;
  for (const ExceptionHandler &handler : frame.routine->handlers) {
    if (position < handler.start || position >= handler.end)
      continue;
    if (handler.catchType == 0)
      return &handler;
    Class *caught = nullptr;
    if (Object *error =
            catchJava([&] { caught = &resolveClass(*frame.method->holder, handler.catchType); })) {
      exception = error;
      position = handler.handler;
    } else if (exception->klass->isSubtypeOf(*caught)) {
      return &handler;
    }
  }
  return nullptr;
}

Object *nullPointer(Frame &, Op &) { return newNullPointerException(); }

} // namespace

Handler branchHandler(Type type, Condition condition, Source second, int unorderedResult) {
  if (type == Type::Int)
    return branchOn<jint>(condition, second);
  if (type == Type::Float)
    return unorderedResult < 0 ? branchOn<jfloat, -1>(condition, second)
                               : branchOn<jfloat, 1>(condition, second);
  if (type == Type::Double)
    return unorderedResult < 0 ? branchOn<jdouble, -1>(condition, second)
                               : branchOn<jdouble, 1>(condition, second);
  return branchOn<jlong>(condition, second); // References too: they fill their slots.
}

JAOT_HANDLER(jump) { JAOT_DISPATCH(std::bit_cast<Op *>(op->wide())); }

JAOT_HANDLER(loop) {
  ++frame->routine->backEdges;
  if (mustPoll(*frame)) [[unlikely]]
    JAOT_CONTINUE_IN(pollAndJump);
  JAOT_CONTINUE_IN(jump);
}

JAOT_HANDLER(tableSwitch) {
  uint32_t index = static_cast<uint32_t>(frame->get<jint>(op->b)) - op->table()[0];
  JAOT_DISPATCH(op->plusBytes(index < op->c ? op->table()[1 + index] : op->a));
}

JAOT_HANDLER(lookupSwitch) {
  jint key = frame->get<jint>(op->b);
  const auto *keys = reinterpret_cast<const jint *>(op->table());
  size_t index = std::lower_bound(keys, keys + op->c, key) - keys;
  JAOT_DISPATCH(op->plusBytes(index < op->c && keys[index] == key ? op->table()[op->c + index] : op->a));
}

JAOT_HANDLER(returnFromSubroutine) {
  frame->moveTo(*op);
  JAOT_DISPATCH(resumeAt(*frame, frame->get<jint>(op->b), op->c));
}

Handler returnHandler(Type result) {
  if (result == Type::Void)
    return returnVoid;
  return withType(result, []<class T>() -> Handler { return returnValue<T>; });
}

JAOT_HANDLER(throwObject) {
  Object *throwable = frame->get<Object *>(op->b);
  if (!throwable)
    JAOT_CONTINUE_IN(throwNullPointer);
  Thread::current().pendingException = throwable;
  JAOT_CONTINUE_IN(unwind);
}

JAOT_HANDLER(throwNullPointer) { JAOT_CONTINUE_IN(throwing<nullPointer>); }

JAOT_HANDLER(unwind) {
  frame->moveTo(*op);
  Routine &routine = *frame->routine;
  Object *exception = takePendingException();
  if (const ExceptionHandler *handler = findHandler(*frame, exception)) {
    op = resumeAt(*frame, handler->handler, 1);
    frame->set(routine.stackBase, exception);
    if (exception->klass->name == "java/lang/OutOfMemoryError") [[unlikely]]
      jaotWipeStack();
    JAOT_DISPATCH(op);
  }
  if (!routine.isSynchronized || attempt([&] { exitMonitor(*frame->get<Object *>(routine.ownerSlot())); }))
    Thread::current().pendingException = exception;
  frame->pop();
  return {};
}

} // namespace jaot::interpreter
