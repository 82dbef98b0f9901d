// A machine stack that Java runs on: a platform thread's own, or a continuation's.
#pragma once

#include "runtime/threads/MonitorTable.h"
#include "runtime/threads/Thread.h"

#include <iterator>

namespace jaot {

/// Below the limit, for methods that are marked @ReservedStackAccess.
constexpr size_t reservedStackSize = 16 << 10;
/// Below that, for C++, the C library, JNI code and signal handlers, none of which check the limit.
constexpr size_t uncheckedStackSize = 96 << 10;
constexpr size_t stackSlack = reservedStackSize + uncheckedStackSize;

/// The memory behind Thread::lockStackTop.
class LockStack {
public:
  LockStack() = default;
  ~LockStack() { clear(); }
  LockStack(const LockStack &) = delete;
  LockStack &operator=(const LockStack &) = delete;

  /// Doubles the room above `top`.
  void grow();
  void clear();

  Object **begin = inlineEntries + 1;
  Object **top = begin; // Stale while a thread has it.
  Object **end = std::end(inlineEntries);

private:
  void freeGrownEntries();

  Object *inlineEntries[8] = {};
};

inline bool isRepeatedLockEntry(const Object *entry) { return reinterpret_cast<uintptr_t>(entry) & 1; }

/// What jaotSwitchStack pushes.
struct SwitchFrame {
  uintptr_t calleeSaved[5];
  uintptr_t framePointer;
  uintptr_t returnAddress;
};

struct JavaStack {
  uintptr_t base = 0;  // The highest address in use.
  uintptr_t limit = 0; // For Thread::stackLimit.

  /// Where it left off, while its thread runs another stack or it has no thread.
  struct Rest {
    SwitchFrame *top = nullptr; // Null while it runs.
    InterpreterFrame *interpreterFrames = nullptr;
    NativeReentry *reentries = nullptr;
    uint32_t pinCount = 0;
  } rest;

  JavaStack *parent = nullptr; // The stack that runs this continuation.
  bool isVirtualThread = false;
  uint8_t idleCollections = 0; // How many young collections have scanned it since it last ran.

  // These belong to a Java thread. A continuation that is none uses those of the stack that runs it.
  LockStack locks;
  MonitorWaiter waiter;
};

} // namespace jaot
