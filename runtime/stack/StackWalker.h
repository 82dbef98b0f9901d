// Walks a thread's Java frames, innermost first, across both engines and through inlining.
//
// Compiled frames are found along the frame-pointer chain, by return address. Interpreter frames form a list
// of their own on the same stack, and the two merge by address. Foreign code keeps no chain, so each call
// from it back into the VM records where the chain goes on.
#pragma once

#include "runtime/stack/CodeTable.h"
#include "runtime/threads/Thread.h"

namespace jaot {

struct Class;
struct JavaStack;
struct Method;

/// Lies on the machine stack. A native method that the interpreter calls has one too.
struct InterpreterFrame {
  InterpreterFrame *caller;
  Method *method;
  uint16_t bytecodeIndex;
  uint16_t deadSlots = 0; // Bit n: the nth slot of the operand stack holds nothing that will be read.
};

/// For as long as it lives, as a local of a function that foreign code called, the safe thread is running
/// again.
struct NativeReentry {
  NativeReentry();
  ~NativeReentry();
  NativeReentry(const NativeReentry &) = delete;
  NativeReentry &operator=(const NativeReentry &) = delete;

  NativeReentry *previous;
  Anchor outer; // Where the thread went out to foreign code.
};

struct JavaFrame {
  Method *method;
  uint32_t bytecodeIndex;
};

/// Visits hidden frames too. Stops when the visitor returns false.
void walkStack(FunctionRef<bool(const JavaFrame &)> visit);

/// Reflection.getCallerClass: the class that called the innermost Java method, seen through reflection and
/// method handles. Null if there is none.
Class *findCallerClass();

/// A walk that can be paused. It goes from a continuation on to the code that runs it, but ends with a
/// virtual thread's own frames.
class FrameCursor {
public:
  /// The calling thread's frames, from the function that `framePointer` belongs to, which must outlast the
  /// walk.
  explicit FrameCursor(void *framePointer);
  /// Those of a stack that is not running: see JavaStack::rest.
  explicit FrameCursor(const JavaStack &stack);
  /// Those of a thread that is stopped at a safepoint.
  explicit FrameCursor(const Thread &thread);

  bool next(JavaFrame &frame);

private:
  void moveTo(const Anchor &anchor);
  void resume(const JavaStack &resting);
  void leaveMachineFrame();

  const JavaStack *stack;
  uintptr_t framePointer = 0; // Zero once the chain has ended.
  uintptr_t programCounter = 0;
  CodePosition position; // What is left of the last machine frame.
  const InterpreterFrame *interpreted;
  const NativeReentry *reentry;
};

/// The frames that carry out a reflective or method-handle call on behalf of their caller.
bool isCallMachinery(const Method &method);

} // namespace jaot
