#include "runtime/threads/ThreadDump.h"

#include "runtime/classfile/ClassFile.h"
#include "runtime/heap/Heap.h"
#include "runtime/loader/Loading.h"
#include "runtime/stack/Backtrace.h"
#include "runtime/support/Concat.h"
#include "runtime/threads/Safepoint.h"
#include "runtime/threads/ThreadObject.h"
#include "runtime/threads/VirtualThreads.h"

#include <algorithm>
#include <cstdio>
#include <mutex>
#include <utility>
#include <vector>

namespace jaot {
namespace {

constinit KnownClass threadClass("java/lang/Thread");
constinit KnownClass elementClass("java/lang/StackTraceElement");

/// Frames copied from a stopped thread, whose classes stay loaded after it has moved on.
class CapturedStack {
public:
  CapturedStack() = default;
  CapturedStack(const CapturedStack &) = delete;
  CapturedStack &operator=(const CapturedStack &) = delete;
  ~CapturedStack() {
    for (Handle &mirror : mirrors)
      mirror.release();
  }

  void capture(FrameCursor cursor) {
    isCaptured = true;
    for (JavaFrame frame; frames.size() < maxTraceDepth && cursor.next(frame);) {
      if (frame.method->isHidden)
        continue;
      frames.push_back(frame);
      if (frame.method->holder->canUnload)
        mirrors.push_back(Handle::make(frame.method->holder->mirror()));
    }
  }

  bool isCaptured = false;
  std::vector<JavaFrame> frames;

private:
  std::vector<Handle> mirrors;
};

/// The frames of the platform thread itself, beneath any virtual thread that it carries.
FrameCursor ownFramesOf(const PlatformThread &thread) {
  return thread.javaThread == &thread.ownStack ? FrameCursor(thread)
                                               : FrameCursor(*thread.javaThread->parent);
}

/// Returns the platform thread that runs it, or null if there is none.
const PlatformThread *captureThread(Object &threadObject, CapturedStack &captured) {
  Object *carrier = carrierOf(threadObject);
  const PlatformThread *thread = ThreadObject(carrier ? *carrier : threadObject).vmThread();
  if (!thread ||
      (carrier && !(thread->currentThread == &threadObject && thread->javaThread->isVirtualThread)))
    return nullptr;
  captured.capture(carrier ? FrameCursor(*thread) : ownFramesOf(*thread));
  return thread;
}

ObjectArray *toElements(const std::vector<JavaFrame> &frames) {
  ObjectArray *elements = allocateObjectArray(elementClass.get(), static_cast<jint>(frames.size()));
  for (jint index = 0; index < elements->length; ++index) {
    Object *element = allocateInstance(elementClass.get());
    describeFrame(frames[index], *element);
    elements->set(index, element);
  }
  return elements;
}

bool isAlive(const PlatformThread &thread) {
  return thread.platformThread && ThreadObject(*thread.platformThread).vmThread();
}

std::string_view describe(ThreadStatus status) {
  switch (status) {
  case ThreadStatus::New: return "NEW";
  case ThreadStatus::Terminated: return "TERMINATED";
  case ThreadStatus::Runnable: return "RUNNABLE";
  case ThreadStatus::Sleeping: return "TIMED_WAITING (sleeping)";
  case ThreadStatus::Waiting: return "WAITING (on object monitor)";
  case ThreadStatus::TimedWaiting: return "TIMED_WAITING (on object monitor)";
  case ThreadStatus::Parked: return "WAITING (parking)";
  case ThreadStatus::TimedParked: return "TIMED_WAITING (parking)";
  case ThreadStatus::Blocked: return "BLOCKED (on object monitor)";
  }
  std::unreachable();
}

std::string describe(const JavaFrame &frame) {
  Class &holder = *frame.method->holder;
  std::string source(holder.file().sourceFile());
  if (frame.method->isNative())
    source = "Native Method";
  else if (source.empty())
    source = "Unknown Source";
  else if (int line = lineNumberOf(frame); line >= 0)
    source += concat(':', line);
  return concat("\tat ", holder.externalName(), '.', frame.method->name.view(), '(', source, ")\n");
}

std::string describeLock(std::string_view relation, const Object &object) {
  char address[sizeof "0x0123456789abcdef"];
  std::snprintf(address, sizeof address, "0x%016zx", reinterpret_cast<size_t>(&object));
  return concat("\t- ", relation, " <", address, "> (a ", object.klass->externalName(), ")\n");
}

std::string describe(const PlatformThread &thread) {
  ThreadObject view(*thread.platformThread);
  ThreadObject running(*thread.currentThread);
  std::string text = concat(
      "\n\"", view.name(), "\" #", view.id(), view.isDaemon() ? " daemon" : "", " prio=", view.priority(),
      "\n   java.lang.Thread.State: ", describe(view.status()), '\n', describeFrames(ownFramesOf(thread)));
  if (thread.javaThread != &thread.ownStack)
    text += concat("   Carrying virtual thread #", running.id(), '\n', describeFrames(FrameCursor(thread)));

  const Object *awaited = awaitedBy(thread);
  if (awaited)
    text += describeLock(view.status() == ThreadStatus::Blocked ? "waiting to lock" : "waiting on", *awaited);
  else if (Object *blocker = running.parkBlocker())
    text += describeLock("parking to wait for", *blocker);
  for (const Object *monitor : monitorsOf(thread))
    text += describeLock("locked", *monitor);
  return text;
}

/// The thread that holds the monitor which this one is blocked on, or null.
const PlatformThread *blockerOf(const PlatformThread &thread) {
  const MonitorWaiter &waiter = thread.javaThread->waiter;
  if (waiter.state != MonitorWaiter::State::Entering)
    return nullptr;
  for (const PlatformThread *other = firstThread(); other; other = other->next)
    if (std::ranges::count(monitorsOf(*other), waiter.object))
      return other;
  return nullptr;
}

std::string describeDeadlocks(const std::vector<const PlatformThread *> &threads) {
  std::string text;
  for (const PlatformThread *thread : threads) {
    const PlatformThread *blocker = blockerOf(*thread);
    const PlatformThread *reached = blocker;
    for (size_t steps = threads.size(); reached && reached != thread && steps != 0; --steps)
      reached = blockerOf(*reached);
    if (reached == thread)
      text += concat('"', ThreadObject(*thread->currentThread).name(), "\" waits for a monitor held by \"",
                     ThreadObject(*blocker->currentThread).name(), "\"\n");
  }
  return text.empty() ? text : "\nFound a Java-level deadlock:\n" + text;
}

/// Oldest first. The caller holds the list's lock.
std::vector<const PlatformThread *> aliveThreads() {
  std::vector<const PlatformThread *> threads;
  for (const PlatformThread *thread = firstThread(); thread; thread = thread->next)
    if (isAlive(*thread))
      threads.push_back(thread);
  std::ranges::reverse(threads);
  return threads;
}

} // namespace

std::string describeFrames(FrameCursor cursor) {
  std::string text;
  JavaFrame frame;
  for (size_t depth = 0; depth < maxTraceDepth && cursor.next(frame); ++depth)
    if (!frame.method->isHidden)
      text += describe(frame);
  return text;
}

ObjectArray *liveThreads() {
  // The list's lock is also the safepoint's, so the array must be made before it is taken.
  for (size_t count = 1;;) {
    ObjectArray *array = allocateObjectArray(threadClass.get(), static_cast<jint>(count));
    std::unique_lock guard(threadListLock);
    std::vector<const PlatformThread *> threads = aliveThreads();
    if (threads.size() > count) {
      count = 2 * threads.size();
      continue;
    }
    jint used = 0;
    for (const PlatformThread *thread : threads)
      array->set(used++, thread->platformThread);
    guard.unlock();
    ObjectArray *exact = allocateObjectArray(threadClass.get(), used);
    copyReferences(exact->data(), array->data(), used);
    return exact;
  }
}

Object *awaitedBy(const PlatformThread &thread) {
  const MonitorWaiter &waiter = thread.javaThread->waiter;
  return waiter.isQueued() ? waiter.object : nullptr;
}

std::vector<Object *> monitorsOf(const PlatformThread &thread) {
  std::vector<Object *> monitors;
  for (Object *entry : std::span(thread.javaThread->locks.begin, thread.lockStackTop))
    if (entry != awaitedBy(thread) && !isRepeatedLockEntry(entry) && !std::ranges::count(monitors, entry))
      monitors.push_back(entry);
  return monitors;
}

ObjectArray *stackTracesOf(ObjectArray &threads) {
  return stackTracesOf(threads, [](jint, const PlatformThread &) {});
}

ObjectArray *stackTracesOf(ObjectArray &threads,
                           FunctionRef<void(jint index, const PlatformThread &)> inspect) {
  initializeClass(elementClass.get());
  std::vector<CapturedStack> stacks(threads.length);
  atSafepoint([&] {
    for (jint index = 0; index < threads.length; ++index)
      if (const PlatformThread *thread = captureThread(*threads.get(index), stacks[index]))
        inspect(index, *thread);
  });
  ObjectArray *traces = allocateObjectArray(arrayClassOf(elementClass.get()), threads.length);
  for (jint index = 0; index < threads.length; ++index)
    if (stacks[index].isCaptured)
      traces->set(index, toElements(stacks[index].frames));
  return traces;
}

void printThreadDump() {
  std::string text = "Full thread dump jaot:\n";
  atSafepoint([&] {
    std::vector<const PlatformThread *> threads = aliveThreads();
    for (const PlatformThread *thread : threads)
      text += describe(*thread);
    text += describeDeadlocks(threads) + '\n';
  });
  whileSafe([&] {
    std::fwrite(text.data(), 1, text.size(), stdout);
    std::fflush(stdout);
  });
}

} // namespace jaot
