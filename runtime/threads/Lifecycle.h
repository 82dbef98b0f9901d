// How threads begin and end: the main thread, those that Java starts, and those of foreign code.
#pragma once

#include "runtime/threads/Thread.h"

#include <string>
#include <string_view>

namespace jaot {

/// Build time, after attachMainThread and before System.initPhase1: makes the groups "system" and "main" and
/// the main thread's java.lang.Thread.
void createMainThreadObject();
/// Build time, after the last Java has run and before the heap is frozen: parts that object from this
/// process.
void unbindMainThreadObject();
/// With a snapshot, after attachMainThread and before any Java runs: makes its main thread this one.
void bindMainThreadObject();

/// Runs the action, which calls attachMainThread, on the process's own stack, or on a new one if -Xss asks
/// for more than that has.
void runOnMainStack(FunctionRef<void()> action);

/// After main has returned or thrown: reports `uncaught` unless it is null, terminates the main thread and
/// waits for the last thread that is not a daemon. The caller goes on as "DestroyJavaVM", to run the hooks.
void finishMainThread(Object *uncaught);

/// The world is stopped for good, and the process is about to run its exit handlers. Libraries use the
/// invocation API from those, and must be turned away rather than wait for the world.
void announceVmEnd();
bool hasVmEnded();
/// For a thread that is not attached.
void awaitVmEnd();

/// Thread.start0. Throws OutOfMemoryError, or InternalError at build time.
void startThread(Object &threadObject);

/// Gives a foreign thread a java.lang.Thread, in the main group if `group` is null and with a generated name
/// if `name` is empty. The group is asked for once the thread may read references. The thread is left safe,
/// as in any foreign code; see NativeReentry. Returns false if the object could not be made.
bool attachCurrentThread(std::string_view name, bool isDaemon, FunctionRef<Object *()> group);
/// For a safe thread that has no Java frames. Releases the monitors that it still holds.
void detachCurrentThread();

/// Of platform threads, for ThreadMXBean.
struct ThreadCounts {
  std::atomic<jlong> started;
  std::atomic<jint> live;
  std::atomic<jint> peak;
};
extern constinit ThreadCounts threadCounts;

Object &systemThreadGroup();
/// The counter behind Thread.threadId. Its address is in the snapshot.
jlong &nextThreadId();

/// Starts a thread that is not attached, with room for Java to use that much stack.
bool startDetachedPthread(size_t usableStack, void *(*function)(void *), void *argument);
/// What ps and debuggers show for the calling thread.
void setNativeThreadName(const std::string &name);

} // namespace jaot
