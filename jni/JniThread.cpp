#include "jni/JniThread.h"

#include "jni/Entry.h"
#include "runtime/boot/NativeLocale.h"
#include "runtime/threads/Signals.h"

namespace jaot {

JniThread &JniThread::ensure() {
  Thread &thread = Thread::current();
  if (!thread.jni) [[unlikely]] {
    startSignalDispatcher();
    loadNativeLocale();
    thread.jni = new JniThread{{&jni::functionTable()}};
    // Checking needs each argument in the table of local references, which compiled calls bypass.
    if (!vmOptions().checkJni)
      thread.jniEnv = static_cast<JNIEnv *>(thread.jni);
  }
  return *thread.jni;
}

void visitJniLocals(JniThread &thread, FunctionRef<void(Object *&)> visit) { thread.locals.visit(visit); }

void releaseJniThread(Thread &thread) {
  thread.jniEnv = nullptr;
  delete std::exchange(thread.jni, nullptr);
}

namespace jni {

const FunctionTable &functionTable() {
  static const FunctionTable table = [] {
    FunctionTable functions{};
    for (auto define :
         {defineReferenceFunctions, defineObjectFunctions, defineFieldFunctions, defineCallFunctions,
          defineArrayFunctions, defineStringFunctions, defineBindingFunctions})
      define(functions);
    return functions;
  }();
  return table;
}

void callForeign(FunctionRef<void()> action) {
  JniThread::ensure();
  whileSafe(action);
  finishJniCall(nullptr);
  if (Thread::current().pendingException)
    throw JavaException();
}

} // namespace jni
} // namespace jaot
