// The JavaVM table, and the invocation API that libraries look for in libjvm.so.
#include "jni/JniThread.h"
#include "runtime/stack/StackWalker.h"
#include "runtime/support/Fatal.h"
#include "runtime/threads/Lifecycle.h"

#include <algorithm>
#include <climits>
#include <pthread.h>

namespace jaot::jni {
namespace {

jint getEnv(JavaVM * /*vm*/, void **env, jint version) {
  *env = nullptr;
  if (!Thread::currentOrNull() || hasVmEnded())
    return JNI_EDETACHED;
  if (!isSupportedVersion(version))
    return JNI_EVERSION;
  NativeReentry reentry;
  *env = static_cast<JNIEnv *>(&JniThread::ensure());
  return JNI_OK;
}

template <bool IsDaemon>
jint attach(JavaVM *vm, void **env, void *rawArguments) {
  if (hasVmEnded())
    return JNI_ERR;
  if (!Thread::currentOrNull()) {
    JavaVMAttachArgs arguments{};
    if (auto *given = static_cast<JavaVMAttachArgs *>(rawArguments);
        given && isSupportedVersion(given->version))
      arguments = *given;
    if (!attachForeignThread(arguments, IsDaemon))
      return JNI_ERR;
  }
  return getEnv(vm, env, JNI_VERSION_1_2);
}

bool hasJavaFrames() {
  NativeReentry reentry;
  bool found = false;
  walkStack([&](const JavaFrame &) {
    found = true;
    return false;
  });
  return found;
}

jint detach(JavaVM * /*vm*/) {
  if (hasVmEnded())
    return JNI_ERR;
  if (!Thread::currentOrNull())
    return JNI_OK;
  if (hasJavaFrames())
    return JNI_ERR;
  detachCurrentThread();
  return JNI_OK;
}

/// The launcher's thread is bound to do what this asks for: wait for the last thread that is no daemon, and
/// run the shutdown hooks. So the caller only has to stop being such a thread, and wait.
jint destroy(JavaVM *vm) {
  if (detach(vm) != JNI_OK)
    return JNI_ERR;
  awaitVmEnd();
  return JNI_OK;
}

pthread_key_t threadEndKey();

/// The collector would go on scanning the stack of a thread that ended attached. Libraries use JNI in their
/// own keys' destructors, so this one puts itself off to the last round that it safely can.
void onThreadEnd(void *round) {
  if (!Thread::currentOrNull() || hasVmEnded())
    return;
  if (reinterpret_cast<uintptr_t>(round) < PTHREAD_DESTRUCTOR_ITERATIONS - 1)
    pthread_setspecific(threadEndKey(), static_cast<char *>(round) + 1);
  else
    detachCurrentThread();
}

pthread_key_t threadEndKey() {
  static const pthread_key_t key = [] {
    pthread_key_t created;
    if (pthread_key_create(&created, onThreadEnd) != 0)
      fatal("no thread-specific key is left for attaching threads");
    return created;
  }();
  return key;
}

constexpr JNIInvokeInterface_ invocationTable{
    .DestroyJavaVM = destroy,
    .AttachCurrentThread = attach<false>,
    .DetachCurrentThread = detach,
    .GetEnv = getEnv,
    .AttachCurrentThreadAsDaemon = attach<true>,
};

constinit JavaVM theVm{&invocationTable};

} // namespace

bool attachForeignThread(const JavaVMAttachArgs &arguments, bool isDaemon) {
  constexpr uintptr_t firstRound = 1;
  pthread_setspecific(threadEndKey(), reinterpret_cast<void *>(firstRound));
  return attachCurrentThread(arguments.name ? arguments.name : "", isDaemon,
                             [&] { return decode(arguments.group); });
}

JavaVM &javaVm() { return theVm; }

bool isSupportedVersion(jint version) {
  constexpr jint versions[] = {JNI_VERSION_1_1, JNI_VERSION_1_2, JNI_VERSION_1_4, JNI_VERSION_1_6,
                               JNI_VERSION_1_8, JNI_VERSION_9,   JNI_VERSION_10,  JNI_VERSION_19,
                               JNI_VERSION_20,  JNI_VERSION_21,  JNI_VERSION_24};
  return std::ranges::contains(versions, version);
}

} // namespace jaot::jni

extern "C" {

jint JNI_GetCreatedJavaVMs(JavaVM **vms, jsize capacity, jsize *count) {
  bool exists = !jaot::hasVmEnded();
  if (exists && capacity > 0)
    *vms = &jaot::jni::javaVm();
  if (count)
    *count = exists;
  return JNI_OK;
}

jint JNI_CreateJavaVM(JavaVM ** /*vm*/, void ** /*env*/, void * /*arguments*/) { return JNI_EEXIST; }

jint JNI_GetDefaultJavaVMInitArgs(void *arguments) {
  return jaot::jni::isSupportedVersion(static_cast<JavaVMInitArgs *>(arguments)->version) ? JNI_OK : JNI_ERR;
}
}
