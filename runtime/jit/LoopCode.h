// On-stack replacement: one loop of a method as a function of its own, which takes over an interpreter frame.
//
// It is `LoopExit (Value *slots)`. It moves what is live out of the frame's slots, runs, and puts back what
// is live where control leaves the loop. What follows a loop has seldom run yet, and so could only be
// compiled badly; the interpreter does it. A synchronized method's monitor stays the interpreter's business
// too.
#pragma once

#include <cstdint>

namespace jaot {

struct LoopRange {
  uint32_t header;    // The bytecode index at which it is entered.
  uint32_t end;       // One that the interpreter can resume at, or the end of the code.
  uint32_t stackBase; // The operand stack's first slot.
  /// A block with an unresolved instruction counts as outside, so that a long loop can be compiled again.
  bool leavesAtUnresolved;

  bool contains(uint32_t bytecodeIndex) const { return header <= bytecodeIndex && bytecodeIndex < end; }
};

struct LoopExit {
  static constexpr uint16_t returned = UINT16_MAX; // No instruction starts there. The result is in slot 0.

  uint16_t bytecodeIndex;
  uint16_t stackDepth; // In slots.
};

} // namespace jaot
