// What an executable says when native code, Unsafe or the VM itself faults.
#pragma once

#include <memory>

namespace jaot {

/// From now on a fault prints where it happened and the thread's Java stack, and then aborts, unless it is
/// one of those of boot/PackedPages.h and MappedFileFaults.h.
void installCrashHandler();

/// Somewhere to report from when foreign code has used up the calling thread's stack. A thread that has such
/// a place already keeps its own.
class SignalStack {
public:
  SignalStack();
  ~SignalStack();
  SignalStack(const SignalStack &) = delete;
  SignalStack &operator=(const SignalStack &) = delete;

private:
  std::unique_ptr<char[]> memory;
};

} // namespace jaot
