// The part of a thread that only this folder needs, and the list of all threads.
#pragma once

#include "runtime/threads/JavaStack.h"
#include "runtime/threads/Mutex.h"
#include "runtime/threads/Permit.h"

#include <pthread.h>

namespace jaot {

/// A stack limit that fails every check.
constexpr uintptr_t raisedStackLimit = UINTPTR_MAX;

/// Records are reused but never freed, so waking a thread that has just ended is at worst a spurious wake-up.
struct alignas(64) PlatformThread : Thread {
  JavaStack *stack = &ownStack;      // The one that it runs on.
  JavaStack *javaThread = &ownStack; // The innermost one that is a Java thread's: its locks are in use.
  JavaStack ownStack;

  Permit parkPermit; // Unsafe.park
  Permit wakeUp;     // Monitors and Thread.sleep

  // For ThreadMXBean.
  pthread_t id = 0; // Zero until it is adopted.
  jlong blockedCount = 0;
  jlong waitedCount = 0;
  std::atomic<jlong> claimedBytes = 0; // What it has allocated, and the rest of its allocation buffer.

  bool isDaemon = true;
  size_t stackSizeToStart = 0;
  PlatformThread *previous = nullptr;
  PlatformThread *next = nullptr;

  static PlatformThread &current() { return static_cast<PlatformThread &>(Thread::current()); }

  /// Hands the lock stack in use back to its owner, and goes on with this one's.
  void useLocksOf(JavaStack &owner) {
    javaThread->locks.top = lockStackTop;
    javaThread = &owner;
    lockStackTop = owner.locks.top;
    lockStackEnd = owner.locks.end;
  }
};

/// Held to read or change the list of threads, and throughout a safepoint.
extern constinit Mutex threadListLock;
PlatformThread *firstThread();

/// Lists a thread that is safe and has no stack yet.
PlatformThread &registerThread();
/// Makes it the calling thread, still safe, with a stack of which Java may use the part from `base` down to
/// `limit`.
void adoptThread(PlatformThread &thread, uintptr_t base, uintptr_t limit);
/// For the calling thread, which is running, or for one that was never adopted.
void unregisterThread(PlatformThread &thread);

/// Registers and adopts the calling thread, with the stack that the C library says it has.
PlatformThread &attachPthread();

/// What Java may use of a stack for which the program, or else -Xss, asks for this size; zero is no request.
size_t usableStackSize(size_t requested);

// From Safepoint.cpp.

/// For a safe thread whose anchor is as it left it.
void becomeRunning(Thread &thread);
/// Call before a second thread is listed: with one thread this takes microseconds, and later milliseconds.
void prepareToStopThreads();
/// With threadListLock held, by a thread that is not running Java: returns once each has passed a safepoint.
void waitForOtherThreads();

/// Whether only one thread is registered. Compiled code then updates the heap with no locked instruction.
extern "C" constinit std::atomic<bool> jaotIsAlone;

} // namespace jaot
