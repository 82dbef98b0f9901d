// Walks a thread's Java frames, innermost first, across both engines and through inlining.
//
// Compiled frames are found along the frame-pointer chain, by return address. Interpreter frames form a list
// of their own on the same stack, and the two merge by address. Foreign code keeps no chain, so each call
// from it back into the VM records where the chain goes on.
#pragma once

#include "runtime/threads/Thread.h"

namespace jaot {

struct Method;

/// Lies on the machine stack. A native method that the interpreter calls has one too.
struct InterpreterFrame {
  InterpreterFrame *caller;
  Method *method;
  uint32_t bytecodeIndex;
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

} // namespace jaot
