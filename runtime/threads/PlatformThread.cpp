#include "runtime/threads/PlatformThread.h"

#include "jni/NativeCalls.h"
#include "runtime/boot/Options.h"
#include "runtime/heap/Heap.h"
#include "runtime/support/Fatal.h"

#include <algorithm>
#include <asm/prctl.h>
#include <mutex>
#include <new>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace jaot {
namespace {

// With its slack it stays under 2 MB, so that the kernel never backs it with a huge page.
constexpr size_t defaultStackSize = 1792 << 10;
constexpr size_t smallestStackSize = 128 << 10;
constexpr size_t largestStackSize = size_t{1} << 40;

constinit PlatformThread *listed = nullptr;
constinit PlatformThread *unused = nullptr;
[[gnu::tls_model("initial-exec")]] constinit thread_local Thread *attached = nullptr;

PlatformThread *newRecord() {
  if (!unused)
    return new PlatformThread();
  PlatformThread *record = unused;
  unused = record->next;
  record->~PlatformThread();
  return new (record) PlatformThread();
}

} // namespace

constinit Mutex threadListLock;
constinit std::atomic<bool> jaotIsAlone = false;

Thread *Thread::currentOrNull() { return attached; }

PlatformThread *firstThread() { return listed; }

PlatformThread &registerThread() {
  std::lock_guard guard(threadListLock);
  if (listed)
    prepareToStopThreads();
  PlatformThread &thread = *newRecord();
  thread.self = &thread;
  thread.state = ThreadState::Safe;
  thread.stackLimit = raisedStackLimit;
  thread.lockStackTop = thread.ownStack.locks.top;
  thread.lockStackEnd = thread.ownStack.locks.end;
  thread.next = listed;
  if (listed)
    listed->previous = &thread;
  listed = &thread;
  // A thread that attaches by itself may find the other between its test of the flag and its plain access.
  if (jaotIsAlone.exchange(!thread.next) && !attached)
    waitForOtherThreads();
  return thread;
}

void adoptThread(PlatformThread &thread, uintptr_t base, uintptr_t limit) {
  if (syscall(SYS_arch_prctl, ARCH_SET_GS, static_cast<Thread *>(&thread)) != 0)
    fatal("cannot set the thread register");
  thread.ownStack.base = base;
  thread.ownStack.limit = limit;
  thread.id = pthread_self();
  attached = &thread;
}

PlatformThread &attachPthread() {
  pthread_attr_t attributes;
  void *lowest = nullptr;
  size_t size = 0;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0)
    fatal("cannot find the stack of a thread that is attaching");
  pthread_attr_getstack(&attributes, &lowest, &size);
  pthread_attr_destroy(&attributes);

  PlatformThread &thread = registerThread();
  auto low = reinterpret_cast<uintptr_t>(lowest);
  adoptThread(thread, low + size, low + std::min(stackSlack, size / 2));
  return thread;
}

void unregisterThread(PlatformThread &thread) {
  if (thread.jni)
    releaseJniThread(thread);
  retireAllocationBuffer(thread);

  std::lock_guard guard(threadListLock);
  (thread.previous ? thread.previous->next : listed) = thread.next;
  if (thread.next)
    thread.next->previous = thread.previous;
  thread.next = unused;
  unused = &thread;
  jaotIsAlone = listed && !listed->next;
  if (attached == &thread)
    attached = nullptr;
}

// Programs choose sizes with HotSpot's frames in mind, and our interpreter's are larger.
size_t usableStackSize(size_t requested) {
  if (requested == 0)
    requested = vmOptions().stackSize;
  return requested == 0 ? defaultStackSize : 2 * std::clamp(requested, smallestStackSize, largestStackSize);
}

} // namespace jaot
