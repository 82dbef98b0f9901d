// The VM's state for one operating-system thread. %gs points at it, and compiled code reads its first fields
// at constant offsets.
//
// A virtual thread can move to another carrier in any call that runs Java or blocks, so C++ asks for
// Thread::current() again after such a call and never keeps the answer.
#pragma once

#include "runtime/heap/Object.h"
#include "runtime/support/FunctionRef.h"

namespace jaot {

struct InterpreterFrame;
struct NativeReentry;
struct JniThread;

enum class ThreadState : uint32_t {
  Running, // May touch the heap; a safepoint waits for it.
  Safe,    // Blocked or in foreign code; its anchor says where its roots are.
};

/// Where a thread left off when it became safe. The collector scans from stackPointer up, and the registers.
struct Anchor {
  uintptr_t stackPointer;
  uintptr_t framePointer;
  uintptr_t programCounter; // Inside the function that framePointer belongs to.
  uintptr_t calleeSaved[5];
};

struct Thread {
  Thread *self;

  /// Code calls onStackLimit() when the stack pointer is at or below this. A request to stop raises it to the
  /// top.
  std::atomic<uintptr_t> stackLimit;

  /// The allocation buffer: zeroed memory, claimed by moving the top. Both null when there is none. The
  /// collector accepts any size that fits, and needs each object's class and length written by the next
  /// safepoint.
  char *allocationTop;
  char *allocationEnd;

  /// Set while an exception travels through C++; see threads/Exceptions.h. These three are precise roots.
  Object *pendingException;
  Object *currentThread; // The mounted virtual thread, or else the platform thread.
  Object *scopedValueCache;

  /// The objects that the running Java thread has locked, oldest first, above null entries. A repeated entry
  /// into a monitor is the object's address plus one.
  /// Enter: if top != end and the status word goes from unlocked to fastLocked by CAS, push.
  /// Exit: if top[-1] is the object and the word goes from fastLocked to unlocked by CAS, pop; if top[-1] is
  /// the object plus one, just pop. All else is left to threads/Monitors.h.
  Object **lockStackTop;
  Object **lockStackEnd;

  std::atomic<ThreadState> state;
  Anchor anchor;

  InterpreterFrame *interpreterFrames; // Innermost first.
  NativeReentry *reentries;            // Innermost first.
  JniThread *jni;
  // For compiled calls of JNI methods; see jni/NativeCalls.h.
  void *jniEnv;
  uintptr_t hasJniLocals;

  Object *platformThread; // Thread.currentCarrierThread; a precise root.
  uint32_t pinCount;      // While positive, the running virtual thread keeps its carrier.

  /// Null on a thread that is not attached. A new pthread inherits %gs, so current() cannot tell.
  static Thread *currentOrNull();

  static Thread &current() {
    Thread *thread;
    asm volatile("movq %%gs:0, %0" : "=r"(thread) : : "memory");
    return *thread;
  }
};

/// Stops for a safepoint if one is pending; throws StackOverflowError if the stack is really used up. It
/// finds @ReservedStackAccess methods by walking the stack, so they need no code of their own.
void onStackLimit();
/// Stops for a safepoint if one is pending. Never throws.
void onSafepointPoll();

inline void checkStackLimit() {
  if (reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) <=
      Thread::current().stackLimit.load(std::memory_order_relaxed)) [[unlikely]]
    onStackLimit();
}

/// Runs a blocking call or foreign code with the thread safe, keeping errno. The action must not throw or
/// read references; it may use the contents of primitive arrays that the caller's locals point into.
void whileSafe(FunctionRef<void()> action);

// Compiled code may do the same inline, with plain moves and no fence; the thread that stops the world pays
// for the ordering (see Safepoint.cpp).
//   1. Store the anchor. calleeSaved may be left alone by a function that has pushed all five registers.
//   2. state = Safe; call the foreign code; state = Running.
//   3. If rsp <= stackLimit, call onReturnFromSafe() before touching the heap.

/// Waits until the world runs, and leaves the anchor as it is. Keeps errno; never throws.
void onReturnFromSafe();

/// Keeps a virtual thread on its carrier, for C++ that runs Java while it relies on Thread::current().
class CarrierPin {
public:
  CarrierPin() { ++Thread::current().pinCount; }
  ~CarrierPin() { --Thread::current().pinCount; }
  CarrierPin(const CarrierPin &) = delete;
  CarrierPin &operator=(const CarrierPin &) = delete;
};

/// Makes the calling thread the VM's first, with no java.lang.Thread yet.
void attachMainThread();

} // namespace jaot
