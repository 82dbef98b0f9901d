#include "runtime/threads/Lifecycle.h"

#include "runtime/boot/Options.h"
#include "runtime/heap/Strings.h"
#include "runtime/interpreter/Calls.h"
#include "runtime/stack/StackWalker.h"
#include "runtime/support/Fatal.h"
#include "runtime/threads/Exceptions.h"
#include "runtime/threads/Monitors.h"
#include "runtime/threads/ThreadObject.h"

#include <algorithm>
#include <cstdio>
#include <pthread.h>
#include <sys/prctl.h>

namespace jaot {
namespace {

constinit KnownMethod newSystemGroup("java/lang/ThreadGroup", "<init>", "()V");
constinit KnownMethod newGroup("java/lang/ThreadGroup", "<init>",
                               "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V");
constinit KnownMethod threadConstructor("java/lang/Thread", "<init>",
                                        "(Ljava/lang/ThreadGroup;Ljava/lang/String;ILjava/lang/Runnable;J)V");
constinit KnownMethod runMethod("java/lang/Thread", "run");
constinit KnownMethod exitMethod("java/lang/Thread", "exit");
constinit KnownMethod dispatchUncaught("java/lang/Thread", "dispatchUncaughtException");
constinit KnownClass stackOverflowError("java/lang/StackOverflowError");

/// The C library keeps a thread's descriptor and thread-local variables at the top of its stack.
constexpr size_t pthreadOverhead = 16 << 10;

struct PersistentThreads {
  Handle systemGroup;
  Handle mainGroup;
  Handle mainThread;
  Handle shutdownThread;  // Made ahead, to spare each exit the constructor.
  jlong nextThreadId = 4; // After Thread.PRIMORDIAL_TID.
};

PersistentThreads &persistent() { return persistentState<PersistentThreads>(Subsystem::Threads); }

/// Those that keep the process alive.
constinit std::atomic<uint32_t> userThreadCount = 0;
constinit std::atomic<uint32_t> isEnded = 0;

void bind(PlatformThread &thread, Object &object) {
  ThreadObject view(object);
  thread.currentThread = thread.platformThread = &object;
  view.setStatus(ThreadStatus::Runnable);
  view.setVmThread(&thread);
  ++threadCounts.started;
  jint live = ++threadCounts.live;
  for (jint peak = threadCounts.peak; peak < live && !threadCounts.peak.compare_exchange_weak(peak, live);)
    ;
}

void countUnlessDaemon(PlatformThread &thread) {
  thread.isDaemon = ThreadObject(*thread.platformThread).isDaemon();
  if (!thread.isDaemon)
    ++userThreadCount;
}

void unbind(PlatformThread &thread, ThreadStatus status) {
  ThreadObject view(*thread.platformThread);
  view.setStatus(status);
  view.setVmThread(nullptr);
  --threadCounts.live;
}

void stopCounting(PlatformThread &thread) {
  if (!std::exchange(thread.isDaemon, true) && --userThreadCount == 0)
    futexWake(userThreadCount);
}

/// Thread's constructor knows an attaching thread by finding it current already.
void constructCurrentThread(Object *group, std::string_view name) {
  Class &threadClass = *threadConstructor.get().holder;
  initializeClass(threadClass);
  Thread &thread = Thread::current();
  Object *object = thread.currentThread = thread.platformThread = allocateInstance(threadClass);
  callExactly(threadConstructor.get(), object, group, name.empty() ? nullptr : newString(name), jint{0},
              static_cast<Object *>(nullptr), jlong{0});
}

void reportUncaught(Object &self, Object &uncaught) {
  if (Object *failure = catchJava([&] { callVirtual(dispatchUncaught, self, &uncaught); }))
    std::fprintf(stderr, "\nException: %s thrown from the UncaughtExceptionHandler in thread \"%s\"\n",
                 failure->klass->externalName().c_str(), ThreadObject(self).name().c_str());
}

/// Ends the calling thread as Java sees it.
void terminate(Object *uncaught) {
  PlatformThread &thread = PlatformThread::current();
  Object &self = *thread.platformThread;
  if (uncaught)
    reportUncaught(self, *uncaught);
  catchJava([&] { callExactly(exitMethod.get(), &self); });
  exitAllMonitors();

  enterMonitor(self);
  unbind(thread, ThreadStatus::Terminated);
  notifyMonitor(self, true);
  exitMonitor(self);
  stopCounting(thread);
}

size_t stackSizeFor(Object &threadObject) {
  return usableStackSize(std::max<jlong>(ThreadObject(threadObject).requestedStackSize(), 0));
}

// Not inlined, so that all its references lie below the base of the stack.
[[gnu::noinline]] void runJavaThread(PlatformThread &thread) {
  becomeRunning(thread);
  Object &self = *thread.platformThread;
  setNativeThreadName(ThreadObject(self).name());
  terminate(catchJava([&] { callVirtual(runMethod, self); }));
  unregisterThread(thread);
}

void *threadMain(void *argument) {
  auto &thread = *static_cast<PlatformThread *>(argument);
  auto base = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  adoptThread(thread, base, base - thread.stackSizeToStart);
  runJavaThread(thread);
  return nullptr;
}

} // namespace

constinit ThreadCounts threadCounts;

bool startDetachedPthread(size_t usableStack, void *(*function)(void *), void *argument) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  pthread_t id = 0;
  bool started = pthread_attr_setstacksize(&attributes, usableStack + stackSlack + pthreadOverhead) == 0 &&
                 pthread_create(&id, &attributes, function, argument) == 0;
  pthread_attr_destroy(&attributes);
  return started;
}

void setNativeThreadName(const std::string &name) { prctl(PR_SET_NAME, name.c_str()); }

void createMainThreadObject() {
  PersistentThreads &state = persistent();
  state.systemGroup = Handle::make(construct(newSystemGroup));
  state.mainGroup = Handle::make(construct(newGroup, state.systemGroup.get(), newString("main")));
  constructCurrentThread(state.mainGroup.get(), "main");
  state.mainThread = Handle::make(Thread::current().platformThread);
  bindMainThreadObject();
  initializeClass(stackOverflowError.get());
}

void unbindMainThreadObject() {
  PersistentThreads &state = persistent();
  PlatformThread &thread = PlatformThread::current();
  if (thread.lockStackTop[-1])
    fatal("a monitor is held as the snapshot is taken");
  unbind(thread, ThreadStatus::New);
  stopCounting(thread);
  if (!state.shutdownThread) {
    constructCurrentThread(state.mainGroup.get(), "DestroyJavaVM");
    state.shutdownThread = Handle::make(thread.platformThread);
  }
  thread.currentThread = thread.platformThread = thread.scopedValueCache = nullptr;
}

void bindMainThreadObject() {
  PlatformThread &thread = PlatformThread::current();
  bind(thread, *persistent().mainThread.get());
  countUnlessDaemon(thread);
}

void finishMainThread(Object *uncaught) {
  terminate(uncaught);
  PlatformThread &thread = PlatformThread::current();
  bind(thread, *persistent().shutdownThread.get());
  thread.scopedValueCache = nullptr;
  whileSafe([] {
    while (uint32_t count = userThreadCount)
      futexWait(userThreadCount, count);
  });
}

void announceVmEnd() {
  isEnded = 1;
  futexWake(isEnded);
}

bool hasVmEnded() { return isEnded; }

void awaitVmEnd() {
  while (!isEnded)
    futexWait(isEnded, 0);
}

void startThread(Object &threadObject) {
  if (vmOptions().isBuildTime)
    raise("java/lang/InternalError", "thread \"", ThreadObject(threadObject).name(),
          "\" cannot be started at build time");
  size_t stackSize = stackSizeFor(threadObject);
  PlatformThread &thread = registerThread();
  thread.stackSizeToStart = stackSize;
  bind(thread, threadObject);
  countUnlessDaemon(thread);

  bool started = false;
  whileSafe([&] { started = startDetachedPthread(stackSize, threadMain, &thread); });
  if (started)
    return;
  unbind(thread, ThreadStatus::New);
  stopCounting(thread);
  unregisterThread(thread);
  raise("java/lang/OutOfMemoryError",
        "unable to create native thread: possibly out of memory or process/resource limits reached");
}

bool attachCurrentThread(std::string_view name, bool isDaemon, FunctionRef<Object *()> group) {
  PlatformThread &thread = attachPthread();
  Object *failure = nullptr;
  {
    NativeReentry running;
    failure = catchJava([&] {
      Object *chosen = group();
      constructCurrentThread(chosen ? chosen : persistent().mainGroup.get(), name);
      ThreadObject(*thread.platformThread).setDaemon(isDaemon);
      bind(thread, *thread.platformThread);
      countUnlessDaemon(thread);
    });
  }
  if (failure) {
    becomeRunning(thread);
    unregisterThread(thread);
  }
  return !failure;
}

void detachCurrentThread() {
  PlatformThread &thread = PlatformThread::current();
  becomeRunning(thread);
  terminate(takePendingException());
  unregisterThread(thread);
}

Object &systemThreadGroup() { return *persistent().systemGroup.get(); }

jlong &nextThreadId() { return persistent().nextThreadId; }

} // namespace jaot
