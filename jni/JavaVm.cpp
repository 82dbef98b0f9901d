// The JavaVM table, and the invocation API that libraries look for in libjvm.so.
#include "jni/JniThread.h"
#include "runtime/stack/StackWalker.h"
#include "runtime/threads/Lifecycle.h"

#include <algorithm>

namespace jaot::jni {
namespace {

jint getEnv(JavaVM * /*vm*/, void **env, jint version) {
  *env = nullptr;
  if (!Thread::currentOrNull())
    return JNI_EDETACHED;
  if (!isSupportedVersion(version))
    return JNI_EVERSION;
  NativeReentry reentry;
  *env = static_cast<JNIEnv *>(&JniThread::ensure());
  return JNI_OK;
}

template <bool IsDaemon>
jint attach(JavaVM *vm, void **env, void *rawArguments) {
  if (!Thread::currentOrNull()) {
    JavaVMAttachArgs arguments{};
    if (auto *given = static_cast<JavaVMAttachArgs *>(rawArguments);
        given && isSupportedVersion(given->version))
      arguments = *given;
    if (!attachCurrentThread(arguments.name ? arguments.name : "", IsDaemon,
                             [&] { return decode(arguments.group); }))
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
  if (!Thread::currentOrNull())
    return JNI_OK;
  if (hasJavaFrames())
    return JNI_ERR;
  detachCurrentThread();
  return JNI_OK;
}

constexpr JNIInvokeInterface_ invocationTable{
    // The executable's own launcher made the VM, and only it can end it.
    .DestroyJavaVM = [](JavaVM *) -> jint { return JNI_ERR; },
    .AttachCurrentThread = attach<false>,
    .DetachCurrentThread = detach,
    .GetEnv = getEnv,
    .AttachCurrentThreadAsDaemon = attach<true>,
};

constinit JavaVM theVm{&invocationTable};

} // namespace

JavaVM &javaVm() { return theVm; }

bool isSupportedVersion(jint version) {
  constexpr jint versions[] = {JNI_VERSION_1_1, JNI_VERSION_1_2, JNI_VERSION_1_4, JNI_VERSION_1_6,
                               JNI_VERSION_1_8, JNI_VERSION_9,   JNI_VERSION_10,  JNI_VERSION_19,
                               JNI_VERSION_20,  JNI_VERSION_21,  JNI_VERSION_24};
  return std::ranges::find(versions, version) != std::end(versions);
}

} // namespace jaot::jni

extern "C" {

jint JNI_GetCreatedJavaVMs(JavaVM **vms, jsize capacity, jsize *count) {
  if (capacity > 0)
    *vms = &jaot::jni::javaVm();
  if (count)
    *count = 1;
  return JNI_OK;
}

jint JNI_CreateJavaVM(JavaVM ** /*vm*/, void ** /*env*/, void * /*arguments*/) { return JNI_EEXIST; }

jint JNI_GetDefaultJavaVMInitArgs(void *arguments) {
  return jaot::jni::isSupportedVersion(static_cast<JavaVMInitArgs *>(arguments)->version) ? JNI_OK : JNI_ERR;
}
}
