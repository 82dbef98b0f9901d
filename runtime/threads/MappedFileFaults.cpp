#include "runtime/threads/MappedFileFaults.h"

#include "runtime/heap/Layout.h"
#include "runtime/support/InstructionLength.h"
#include "runtime/threads/Exceptions.h"
#include "runtime/threads/PlatformThread.h"

namespace jaot {
namespace {

[[gnu::tls_model("initial-exec")]] constinit thread_local std::atomic<bool> hasSkipped = false;

} // namespace

bool skipFaultingAccess(const void *address, ucontext_t &context) {
  Thread *thread = Thread::currentOrNull();
  greg_t &programCounter = context.uc_mcontext.gregs[REG_RIP];
  // The executable's own pages lie below the heap. Foreign code could not go on without its value.
  if (!thread || thread->state != ThreadState::Running ||
      reinterpret_cast<uintptr_t>(address) < layout::heapEnd)
    return false;
  programCounter +=
      static_cast<greg_t>(lengthOfMemoryAccess(reinterpret_cast<const uint8_t *>(programCounter)));
  hasSkipped = true;
  thread->stackLimit = raisedStackLimit;
  return true;
}

bool hasSkippedAccess() { return hasSkipped.load(std::memory_order_relaxed); }

void raiseIfAccessWasSkipped() {
  if (!hasSkippedAccess())
    return;
  hasSkipped = false;
  raise("java/lang/InternalError", "a fault occurred in an unsafe memory access operation");
}

} // namespace jaot
