// The JNI functions for classes, objects, exceptions, monitors and direct buffers.
#include "jni/Entry.h"
#include "runtime/classfile/Descriptors.h"
#include "runtime/classfile/Names.h"
#include "runtime/heap/Strings.h"
#include "runtime/interpreter/Calls.h"
#include "runtime/loader/Loader.h"
#include "runtime/threads/Monitors.h"

#include <csignal>
#include <cstdio>
#include <cstdlib>

namespace jaot::jni {
namespace {

constexpr const char *libraries = "jdk/internal/loader/NativeLibraries";

/// The loader of the native method, or of the class that loads the library whose JNI_OnLoad is running.
Loader &callersLoader() {
  static constinit KnownMethod getFromClass(libraries, "getFromClass");
  Class *caller = nullptr;
  walkStack([&](const JavaFrame &frame) {
    caller = frame.method->holder;
    return false;
  });
  if (!caller)
    return *builtInLoader(LoaderKind::Application);
  return *(caller->name == libraries ? classOf(*callStatic<Mirror *>(getFromClass)) : *caller).loader;
}

Mirror *findNamedClass(const char *text) {
  if (!text)
    raise("java/lang/NoClassDefFoundError", "No class name given");
  std::string_view name = text;
  // HotSpot takes a descriptor too, and libraries have come to rely on that.
  if (name.starts_with('L') && name.ends_with(';'))
    name = classNameOf(name);
  if (!isClassOrArrayName(name))
    raise("java/lang/NoClassDefFoundError", name);
  Class &klass = loadClass(callersLoader(), name);
  initializeClass(klass);
  return klass.mirror();
}

Mirror *defineNamedClass(const char *name, Object *loader, const jbyte *bytes, jsize size) {
  if (size < 0)
    raise("java/lang/ClassFormatError", "Truncated class file");
  return defineClass(loaderOf(loader),
                     {.bytes = {reinterpret_cast<const uint8_t *>(bytes), static_cast<size_t>(size)},
                      .expectedName = name ? name : ""})
      .mirror();
}

Object *getModule(Class &klass) {
  static constinit KnownField<Object *> module("java/lang/Class", "module");
  return module.get(*klass.mirror());
}

bool isVirtualThread(Object *object) {
  static constinit KnownClass virtualThread("java/lang/BaseVirtualThread");
  return object && object->klass->isSubtypeOf(virtualThread.get());
}

void throwNew(Class &klass, const char *message) {
  static constinit KnownClass throwable("java/lang/Throwable");
  if (vmOptions().checkJni && !klass.isSubtypeOf(throwable.get()))
    reportMisuse(concat(klass.externalName(), " is not a throwable"));
  initializeClass(klass);
  std::string_view descriptor = message ? "(Ljava/lang/String;)V" : "()V";
  Method *constructor = klass.findMethod("<init>", descriptor);
  if (!constructor)
    raise("java/lang/NoSuchMethodError", klass.externalName(), ": method 'void <init>(",
          message ? "java.lang.String" : "", ")' not found");
  Object *exception = allocateInstance(klass);
  callExactly(*constructor, exception, message ? newString(message) : nullptr);
  Thread::current().pendingException = exception;
}

void printException(Object &exception) {
  static constinit KnownField<String *> threadName("java/lang/Thread", "name");
  static constinit KnownMethod printStackTrace("java/lang/Throwable", "printStackTrace", "()V");
  std::string name = toUtf8(*threadName.get(*Thread::current().currentThread));
  std::fprintf(stderr, "Exception in thread \"%s\" ", name.c_str());
  catchJava([&] { callVirtual(printStackTrace, exception); });
}

/// A leaf in form only: it must take the exception before the scope would set it aside.
void describeException() {
  if (Object *exception = takePendingException()) {
    JavaScope scope(JniThread::current());
    printException(*exception);
  }
}

void reportFatalError(const char *message) {
  printWithStack(concat("FATAL ERROR in native method: ", message ? message : ""));
  std::signal(SIGABRT, SIG_DFL); // The crash handler would repeat the stack.
  std::abort();
}

bool isDirectBuffer(Object *object) {
  static constinit KnownClass directBuffer("sun/nio/ch/DirectBuffer");
  return object && object->klass->isSubtypeOf(directBuffer.get());
}

Object *newDirectBuffer(void *address, jlong capacity) {
  static constinit KnownMethod constructor("java/nio/DirectByteBuffer", "<init>", "(JJ)V");
  return construct(constructor, reinterpret_cast<jlong>(address), capacity);
}

void *getBufferAddress(Object *buffer) {
  static constinit KnownField<jlong> address("java/nio/Buffer", "address");
  return isDirectBuffer(buffer) ? reinterpret_cast<void *>(address.get(*buffer)) : nullptr;
}

jlong getBufferCapacity(Object *buffer) {
  static constinit KnownField<jint> capacity("java/nio/Buffer", "capacity");
  return isDirectBuffer(buffer) ? capacity.get(*buffer) : -1;
}

} // namespace

void defineObjectFunctions(FunctionTable &table) {
  JAOT_JNI(GetVersion, Pinned, [] { return JNI_VERSION_24; });
  JAOT_JNI(GetJavaVM, Pinned, [](JavaVM **vm) { *vm = &javaVm(); });

  JAOT_JNI(FindClass, Full, findNamedClass);
  JAOT_JNI(DefineClass, Full, defineNamedClass);
  JAOT_JNI(GetModule, Full, getModule);
  JAOT_JNI(GetSuperclass, Leaf, [](Class &klass) {
    return klass.super && !klass.isInterface() ? klass.super->mirror() : nullptr;
  });
  JAOT_JNI(IsAssignableFrom, Leaf, [](Class &from, Class &to) { return from.isSubtypeOf(to); });
  JAOT_JNI(GetObjectClass, Leaf, [](Object &object) { return object.klass->mirror(); });
  JAOT_JNI(IsInstanceOf, Leaf,
           [](Object *object, Class &klass) { return !object || object->klass->isSubtypeOf(klass); });
  JAOT_JNI(IsVirtualThread, Full, isVirtualThread);

  JAOT_JNI(Throw, Full, [](Object &exception) { Thread::current().pendingException = &exception; });
  JAOT_JNI(ThrowNew, Full, throwNew);
  // The collector may move the exception meanwhile, but cannot make it null.
  JAOT_JNI(ExceptionCheck, Pinned, [] { return Thread::current().pendingException != nullptr; });
  JAOT_JNI(ExceptionOccurred, Leaf, [] { return Thread::current().pendingException; });
  JAOT_JNI(ExceptionClear, Leaf, [] { takePendingException(); });
  JAOT_JNI(ExceptionDescribe, Leaf, describeException);
  JAOT_JNI(FatalError, Leaf, reportFatalError);

  JAOT_JNI(MonitorEnter, Full, enterMonitor);
  JAOT_JNI(MonitorExit, Full, exitMonitor);

  JAOT_JNI(NewDirectByteBuffer, Full, newDirectBuffer);
  JAOT_JNI(GetDirectBufferAddress, Full, getBufferAddress);
  JAOT_JNI(GetDirectBufferCapacity, Full, getBufferCapacity);
}

} // namespace jaot::jni
