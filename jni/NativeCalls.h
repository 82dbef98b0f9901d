// What the VM core and the code generator ask of JNI.
//
// A reference argument reaches C as the object's own address: the caller's frame holds it, so it is pinned.
// The table of local references is touched only by the JNI functions that add to it. A compiled call of a JNI
// method, with its class initialized and its monitor held if need be, is therefore just this:
//
//   1. Load Method::nativeCode and Thread::jniEnv. If either is null, use callJniMethod instead, which sets
//   them.
//      Neither may be kept from one call to the next: C can register another function at any time.
//   2. Become safe as threads/Thread.h says. Seen from the anchor, the innermost Java frame is the native
//   method.
//   3. Call nativeCode(jniEnv, the receiver or else the class's mirror, arguments...) in the System V
//   convention.
//      References are full pointers, and each stays in the frame or the anchor until step 5 is over.
//   4. Become running again as threads/Thread.h says.
//   5. If Thread::hasJniLocals or Thread::pendingException is not zero, or the result is a reference with a
//   bit
//      of jniReferenceTagMask set, call finishJniCall, and then throw the pending exception if there is one.
//   6. Extend a byte, char or short from its own width. A boolean is true if its low byte is not zero.
#pragma once

#include "runtime/loader/Class.h"
#include "runtime/threads/Thread.h"

namespace jaot {

constexpr uintptr_t jniReferenceTagMask = 3;

/// Binds a native method outside the JDK if need be, and calls it. The caller has made its frame and, if it
/// is synchronized, holds the monitor. An exception is left in Thread::pendingException.
Value callJniMethod(Method &method, const Value *arguments) noexcept;

/// Frees the call's local references. Takes the C function's result if that is a reference, or else null, and
/// returns its object. Never a safepoint.
Object *finishJniCall(void *result) noexcept;

void visitJniLocals(JniThread &thread, FunctionRef<void(Object *&)> visit);
/// Frees Thread::jni, as the thread exits.
void releaseJniThread(Thread &thread);

} // namespace jaot
