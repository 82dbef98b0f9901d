// Moving a thread from one machine stack to another.
#pragma once

#include "runtime/threads/JavaStack.h"

namespace jaot {

extern "C" {
/// Leaves a SwitchFrame on this stack, and returns from the one given.
void jaotSwitchStack(SwitchFrame **from, SwitchFrame *to);
/// Calls the function in r15 with the argument in r14.
void jaotStackEntry();
}

/// Makes an empty stack call a function when it is switched to. The function ends by switching away.
inline SwitchFrame *prepareFirstSwitch(uintptr_t base, void (*function)(void *), void *argument) {
  SwitchFrame *frame = reinterpret_cast<SwitchFrame *>(base) - 1;
  *frame = {.calleeSaved = {reinterpret_cast<uintptr_t>(function), reinterpret_cast<uintptr_t>(argument)},
            .framePointer = 0,
            .returnAddress = reinterpret_cast<uintptr_t>(jaotStackEntry)};
  return frame;
}

} // namespace jaot
