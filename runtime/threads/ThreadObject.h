// A platform thread's java.lang.Thread, as the VM reads and writes it.
#pragma once

#include "runtime/loader/Known.h"
#include "runtime/threads/PlatformThread.h"

#include <string>

namespace jaot {

/// JVMTI's thread-state bits, which jdk.internal.misc.VM decodes.
enum class ThreadStatus : jint {
  New = 0,
  Terminated = 0x2,
  Runnable = 0x5,
  Sleeping = 0xE1,
  Waiting = 0x191,
  TimedWaiting = 0x1A1,
  Parked = 0x291,
  TimedParked = 0x2A1,
  Blocked = 0x401,
};

template <class T>
std::atomic_ref<T> volatileField(const KnownField<T> &field, Object &object) {
  return std::atomic_ref<T>(object.at<T>(field.field().offset));
}

class ThreadObject {
public:
  explicit ThreadObject(Object &object) : object(object) {}

  /// Null unless it is alive.
  PlatformThread *vmThread() const;
  void setVmThread(PlatformThread *thread) const;
  ThreadStatus status() const;
  void setStatus(ThreadStatus status) const;
  bool isDaemon() const;
  void setDaemon(bool isDaemon) const;
  jint priority() const;
  jlong requestedStackSize() const;

  // These serve a virtual thread too.
  std::string name() const;
  jlong id() const;
  Object *parkBlocker() const;
  bool isInterrupted() const;
  /// Clears the flag, and says whether it was set.
  bool takeInterrupt() const;

private:
  Object &holder() const;

  Object &object;
};

/// Shows the calling platform thread in a status, and as runnable afterwards.
class ThreadStatusScope {
public:
  explicit ThreadStatusScope(ThreadStatus status) { show(status); }
  ~ThreadStatusScope() { show(ThreadStatus::Runnable); }
  ThreadStatusScope(const ThreadStatusScope &) = delete;
  ThreadStatusScope &operator=(const ThreadStatusScope &) = delete;

private:
  static void show(ThreadStatus status);
};

} // namespace jaot
