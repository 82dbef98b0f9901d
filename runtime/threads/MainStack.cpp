// The main thread runs on the stack that the process started with, which costs nothing to set up. Its bounds
// come from the resource limit, for the C library would read them from /proc.
#include "runtime/boot/Options.h"
#include "runtime/heap/Layout.h"
#include "runtime/support/Fatal.h"
#include "runtime/threads/Lifecycle.h"
#include "runtime/threads/PlatformThread.h"
#include "runtime/threads/SwitchStack.h"

#include <algorithm>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/resource.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming): glibc's name.
extern "C" [[gnu::visibility("default")]] void *__libc_stack_end;

namespace jaot {
namespace {

using layout::pageSize;
/// The kernel keeps at least this much free below the stack, whatever the limit.
constexpr size_t largestProcessStack = 120 << 20;

struct StackBounds {
  uintptr_t low = 0;
  uintptr_t base = 0;

  bool contains(uintptr_t address) const { return address > low && address < base; }
};

constinit StackBounds mainStack;

StackBounds processStack() {
  rlimit limit{};
  getrlimit(RLIMIT_STACK, &limit);
  // The limit counts from above the arguments and the environment, and the program's path is the last of
  // them.
  uintptr_t top = getauxval(AT_EXECFN) + 2 * pageSize;
  return {top - std::min<size_t>(limit.rlim_cur, largestProcessStack),
          reinterpret_cast<uintptr_t>(__libc_stack_end)};
}

uintptr_t stackPosition() { return reinterpret_cast<uintptr_t>(__builtin_frame_address(0)); }

} // namespace

void runOnMainStack(FunctionRef<void()> action) {
  size_t size = (usableStackSize(0) + stackSlack + pageSize) & -pageSize;
  mainStack = processStack();
  if (mainStack.contains(stackPosition() - size))
    return action();

  void *memory = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (memory == MAP_FAILED)
    fatal("cannot reserve the stack that -Xss asks for");
  mprotect(memory, pageSize, PROT_NONE);
  mainStack = {reinterpret_cast<uintptr_t>(memory), reinterpret_cast<uintptr_t>(memory) + size};

  struct Call {
    FunctionRef<void()> action;
    SwitchFrame *caller = nullptr;
  } call{action};
  auto run = [](void *argument) {
    Call &pending = *static_cast<Call *>(argument);
    pending.action();
    SwitchFrame *finished = nullptr;
    jaotSwitchStack(&finished, pending.caller);
  };
  jaotSwitchStack(&call.caller, prepareFirstSwitch(mainStack.base, run, &call));
}

void attachMainThread() {
  if (mainStack.base == 0)
    mainStack = processStack();
  if (!mainStack.contains(stackPosition()))
    return becomeRunning(attachPthread());

  uintptr_t limit = mainStack.low + stackSlack;
  if (!vmOptions().isBuildTime && stackPosition() - limit > usableStackSize(0))
    limit = stackPosition() - usableStackSize(0);
  PlatformThread &thread = registerThread();
  adoptThread(thread, mainStack.base, limit);
  becomeRunning(thread);
}

} // namespace jaot
