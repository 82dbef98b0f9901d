// Throwing through compiled frames.
//
// Every compiled function keeps a frame pointer and pushes its callee-saved registers right below it, so
// leaving a frame takes a few loads, and no DWARF.
#pragma once

#include "runtime/support/Types.h"

namespace jaot {

/// The state of compiled code at a call into the runtime, as entry/Stubs.S saves and restores it.
struct Registers {
  uint64_t floatArguments[8]; // Saved by the interpreter's stubs only; the first also carries their result.
  uint64_t arguments[6];      // rdi, rsi, rdx, rcx, r8, r9
  uint64_t rax;
  uint64_t r10;
  uint64_t calleeSaved[5]; // r15, r14, r13, r12, rbx
  uint64_t rbp;
  uint64_t rsp;
  uint64_t pc;
};

/// Moves the registers to the innermost landing pad, with the throwable in rax. If C++ comes first, they
/// return to it with the throwable pending.
void unwind(Registers &registers, Object &throwable);

} // namespace jaot
