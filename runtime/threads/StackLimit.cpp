// What happens when a check of the stack limit fails.
#include "runtime/boot/Trials.h"
#include "runtime/heap/Heap.h"
#include "runtime/loader/Known.h"
#include "runtime/stack/Backtrace.h"
#include "runtime/threads/Exceptions.h"
#include "runtime/threads/MappedFileFaults.h"
#include "runtime/threads/PlatformThread.h"
#include "runtime/threads/Signals.h"

namespace jaot {
namespace {

constinit KnownClass stackOverflowError("java/lang/StackOverflowError");

/// A method further out than this cannot have entered the reserved zone and still be within it.
constexpr unsigned reservedFrameReach = 64;

/// Well short of any machine's limit, so that an initializer's result cannot depend on the stack of the
/// build.
constexpr size_t mostTrialStack = 512 << 10;

bool isInReservedMethod() {
  bool found = false;
  unsigned depth = 0;
  walkStack([&](const JavaFrame &frame) {
    found = frame.method->reservedStackAccess;
    return !found && ++depth < reservedFrameReach;
  });
  return found;
}

// As in HotSpot no constructor runs, for there is no stack to run it on.
[[noreturn]] void raiseStackOverflow() {
  // ScopedValue may overflow again in the `finally` that drops stale entries.
  Thread::current().scopedValueCache = nullptr;
  Object &error = *allocateInstance(stackOverflowError.get());
  fillInStackTrace(error);
  raise(error);
}

} // namespace

void onSafepointPoll() {
  if (isOnTrial())
    countTrialStep();
  else if (Thread::current().stackLimit.load(std::memory_order_relaxed) == raisedStackLimit)
    whileSafe(&startSignalDispatcherIfWanted);
}

// The limit is not lowered for a reserved method, so there is nothing to undo when it returns: each call that
// it makes comes here, and is let through.
void onStackLimit() {
  onSafepointPoll();
  auto here = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  if (isOnTrial() && PlatformThread::current().stack->base - here > mostTrialStack)
    failTrial("recurses too deeply");
  uintptr_t limit = PlatformThread::current().stack->limit;
  if (here <= limit && (here <= limit - reservedStackSize || !isInReservedMethod()))
    raiseStackOverflow();
  raiseIfAccessWasSkipped();
}

} // namespace jaot
