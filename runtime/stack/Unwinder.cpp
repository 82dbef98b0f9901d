#include "runtime/stack/Unwinder.h"

#include "runtime/stack/CodeTable.h"
#include "runtime/threads/Thread.h"

#include <bit>

namespace jaot {

void unwind(Registers &registers, Object &throwable) {
  while (std::optional<CallSite> call = findCallSite(registers.pc)) {
    if (call->landingPad) {
      registers.pc = call->landingPad;
      registers.rax = reinterpret_cast<uintptr_t>(&throwable);
      return;
    }
    const auto *frame = reinterpret_cast<const uint64_t *>(registers.rbp);
    const uint64_t *pushed = frame;
    for (unsigned saved = call->savedRegisters; saved; saved &= saved - 1)
      registers.calleeSaved[std::countr_zero(saved)] = *--pushed;
    registers.rbp = frame[0];
    registers.pc = frame[1];
    registers.rsp = reinterpret_cast<uintptr_t>(frame + 2);
  }
  Thread::current().pendingException = &throwable;
}

} // namespace jaot
