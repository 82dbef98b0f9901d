// A thread's JNIEnv, and the ways out to foreign code and back in.
#pragma once

#include "jni/Checks.h"
#include "jni/References.h"
#include "runtime/threads/Crash.h"

#include <vector>

namespace jaot {

struct JniThread : JNIEnv {
  /// Makes it if this thread has none yet.
  static JniThread &ensure();
  static JniThread &current() { return *Thread::current().jni; }

  jobject newLocal(Object *object) {
    if (!object)
      return nullptr;
    Thread::current().hasJniLocals = true;
    return jni::recordIfChecking(jni::makeReference(&locals.add(*object), jni::ReferenceTag::Local));
  }

  jni::LocalTable locals;
  /// The arrays in critical regions that no frame pins.
  std::vector<Array *> pinnedArrays;
  jni::CheckState checks;
  SignalStack signalStack;
};

namespace jni {

/// Lets a running thread that foreign code called run Java. That may call native methods in turn, so the
/// outer call's local references and pending exception are set aside. A new exception replaces the old one.
class JavaScope {
public:
  explicit JavaScope(JniThread &jni)
      : jni(jni), call(jni.locals.suspendCall()), hadLocals(std::exchange(Thread::current().hasJniLocals, 0)),
        exception(std::exchange(Thread::current().pendingException, nullptr)) {}
  ~JavaScope() {
    Thread &thread = Thread::current();
    jni.locals.resumeCall(call);
    thread.hasJniLocals = hadLocals;
    if (!thread.pendingException)
      thread.pendingException = exception;
  }
  JavaScope(const JavaScope &) = delete;
  JavaScope &operator=(const JavaScope &) = delete;

private:
  JniThread &jni;
  LocalTable::Call call;
  uintptr_t hadLocals;
  Object *exception;
};

/// C leaves the upper bits of a narrow value undefined.
inline Value fromC(Value value, Type type) {
  if (type == Type::Int || type == Type::Long) [[likely]]
    return value;
  if (type == Type::Boolean)
    return {.j = static_cast<jboolean>(value.i) != 0};
  if (type == Type::Byte)
    return {.j = static_cast<jbyte>(value.i)};
  if (type == Type::Char)
    return {.j = static_cast<jchar>(value.i)};
  return type == Type::Short ? Value{.j = static_cast<jshort>(value.i)} : value;
}

/// Runs foreign code that may use JNI, as if it were a native method. Throws what it leaves pending.
void callForeign(FunctionRef<void()> action);

/// For a thread that is not attached. It is detached as it ends, if not before.
bool attachForeignThread(const JavaVMAttachArgs &arguments, bool isDaemon);

JavaVM &javaVm();
bool isSupportedVersion(jint version);

} // namespace jni
} // namespace jaot
