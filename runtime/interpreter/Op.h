// The interpreter's own instructions, and the frames that they work on.
//
// Bytecode is translated to ops that name their operands' slots, so loads, stores and constants mostly cost
// nothing. Each op begins with the address of its handler, and each handler ends in a jump to the next one.
#pragma once

#include "runtime/interpreter/Calls.h"
#include "runtime/stack/StackWalker.h"
#include "runtime/threads/Exceptions.h"

#include <bit>
#include <tuple>
#include <utility>

namespace jaot::interpreter {

struct Frame;
struct Op;
struct Routine;

/// Handlers save no registers for their callers, and so keep `frame` and `op` in two that C++ calls preserve.
#define JAOT_SAVES_NOTHING __attribute__((preserve_none))
#define JAOT_HANDLER(name) JAOT_SAVES_NOTHING Value name(Frame *frame, Op *op)
#define JAOT_CONTINUE_IN(...) __attribute__((musttail)) return (__VA_ARGS__)(frame, op)
#define JAOT_DISPATCH(next)                                                                                  \
  do {                                                                                                       \
    op = (next);                                                                                             \
    JAOT_CONTINUE_IN(op->handler);                                                                           \
  } while (false)

/// Runs the rest of the method and gives its result. An exception is left in Thread::pendingException.
using Handler = Value(JAOT_SAVES_NOTHING *)(Frame *, Op *);

/// Unless its handler says otherwise, an op computes slot `a` from slots `b` and `c`. Calls and switches are
/// followed by a table of words.
struct Op {
  Handler handler;
  uint32_t a;
  uint16_t bytecodeIndex;
  uint16_t deadSlots; // As in InterpreterFrame.
  uint32_t b;
  uint32_t c;

  uint64_t wide() const { return b | uint64_t{c} << 32; }
  void setWide(uint64_t bits) {
    b = static_cast<uint32_t>(bits);
    c = static_cast<uint32_t>(bits >> 32);
  }

  uint32_t *table() { return reinterpret_cast<uint32_t *>(this + 1); }
  Op *plusBytes(uint32_t distance) {
    return reinterpret_cast<Op *>(reinterpret_cast<char *>(this) + static_cast<int32_t>(distance));
  }

  /// Other threads may be running this op, so its operands must be in place first.
  Handler publish(Handler linked) {
    __atomic_store_n(&handler, linked, __ATOMIC_RELEASE);
    return linked;
  }
};

/// An operand that holds the address of metadata.
template <class T>
T &metadataAt(uint32_t operand) {
  return *std::bit_cast<Compact<T>>(operand).get();
}

template <class T>
uint32_t operandFor(T &metadata) {
  return std::bit_cast<uint32_t>(Compact<T>(&metadata));
}

/// The slots follow: locals, the owner slot if the method has one (see Routine), and the operand stack.
struct Frame : InterpreterFrame {
  uint32_t padding; // Named so that it is zeroed, since the collector reads it.
  Routine *routine;

  Value *slots() { return reinterpret_cast<Value *>(this + 1); }

  template <class T>
  T get(uint32_t slot) {
    return fromValue<T>(slots()[slot]);
  }

  /// Writes the whole slot: half of an old reference would keep garbage alive, and stall the next copy.
  template <class T>
  void set(uint32_t slot, T value) {
    if constexpr (std::is_same_v<T, jfloat>)
      slots()[slot].j = std::bit_cast<uint32_t>(value);
    else if constexpr (std::is_integral_v<T> && sizeof(T) <= sizeof(jint))
      slots()[slot].j = static_cast<uint32_t>(static_cast<jint>(value));
    else
      slots()[slot] = toValue(value);
  }

  /// Must precede whatever can reach a safepoint or walk the stack.
  void moveTo(const Op &op) {
    std::tie(bytecodeIndex, deadSlots) = std::pair(op.bytecodeIndex, op.deadSlots); // As one store.
  }

  void pop() { Thread::current().interpreterFrames = caller; }
};

static_assert(sizeof(Frame) == 4 * sizeof(Value));

/// Where operand `c` comes from.
enum class Source : uint8_t { Slot, Immediate };

/// An immediate long is sign-extended, and an immediate double has a low half of zero.
template <class T, Source From>
T secondOperand(Frame &frame, const Op &op) {
  if constexpr (From == Source::Slot)
    return frame.get<T>(op.c);
  else if constexpr (std::is_same_v<T, jfloat>)
    return std::bit_cast<jfloat>(op.c);
  else if constexpr (std::is_same_v<T, jdouble>)
    return std::bit_cast<jdouble>(uint64_t{op.c} << 32);
  else
    return static_cast<jint>(op.c);
}

/// An int as a field, an array or a result of type T holds it (JVMS 6.5, putfield).
template <class T>
T narrowed(Value value) {
  if constexpr (std::is_same_v<T, jboolean>)
    return value.i & 1;
  else
    return fromValue<T>(value);
}

/// Calls `visit.operator()<T>()` with the C++ type of a Java type other than void.
template <class Visitor>
auto withType(Type type, Visitor visit) {
  switch (type) {
  case Type::Boolean: return visit.template operator()<jboolean>();
  case Type::Byte: return visit.template operator()<jbyte>();
  case Type::Char: return visit.template operator()<jchar>();
  case Type::Short: return visit.template operator()<jshort>();
  case Type::Int: return visit.template operator()<jint>();
  case Type::Long: return visit.template operator()<jlong>();
  case Type::Float: return visit.template operator()<jfloat>();
  case Type::Double: return visit.template operator()<jdouble>();
  case Type::Reference: return visit.template operator()<Object *>();
  case Type::Void: break;
  }
  std::unreachable();
}

/// Returns false if the action threw, and leaves that exception pending.
template <class Action>
bool attempt(Action action) {
  try {
    action();
    return true;
  } catch (const JavaException &) {
    return false;
  }
}

/// Takes the pending exception to its handler in this frame, or else leaves the frame.
JAOT_HANDLER(unwind);
JAOT_HANDLER(throwNullPointer);

/// The slow path of an op. Action, a `void(Frame &, Op &)`, does the whole of it and may throw.
template <auto Action>
[[gnu::noinline]] JAOT_HANDLER(inRuntime) {
  frame->moveTo(*op);
  if (!attempt([=] { Action(*frame, *op); }))
    JAOT_CONTINUE_IN(unwind);
  JAOT_DISPATCH(op + 1);
}

/// Throws what Make, an `Object *(Frame &, Op &)`, returns.
template <auto Make>
[[gnu::noinline]] JAOT_HANDLER(throwing) {
  frame->moveTo(*op);
  attempt([=] {
    Object *throwable = Make(*frame, *op);
    Thread::current().pendingException = throwable;
  });
  JAOT_CONTINUE_IN(unwind);
}

/// The first handler of an op that refers to the constant pool. Link, a `Handler(Frame &, Op &)`, resolves
/// the reference, fills in the operands and returns the handler to go on with. It publishes that one too,
/// unless the next execution has something left to check.
template <auto Link>
JAOT_HANDLER(linking) {
  frame->moveTo(*op);
  Handler linked = unwind;
  attempt([&] { linked = Link(*frame, *op); });
  JAOT_CONTINUE_IN(linked);
}

/// The instruction that an op came from.
Instruction instructionOf(const Frame &frame, const Op &op);
/// Initializes the class, and publishes the handler unless this thread is still in the middle of that.
Handler publishOnceInitialized(const Frame &frame, Op &op, Class &klass, Handler linked);

} // namespace jaot::interpreter
