// What the VM core asks of JNI.
#pragma once

#include "runtime/loader/Class.h"
#include "runtime/threads/Thread.h"

namespace jaot {

/// Binds a native method outside the JDK if need be, and calls it. The caller has made its frame and, if it
/// is synchronized, holds the monitor. An exception is left in Thread::pendingException.
Value callJniMethod(Method &method, const Value *arguments) noexcept;

void visitJniLocals(JniThread &thread, FunctionRef<void(Object *&)> visit);
/// Frees Thread::jni, as the thread exits.
void releaseJniThread(Thread &thread);

} // namespace jaot
