// Java exceptions in C++.
//
// The throwable waits in Thread::pendingException, where the collector sees it, while an empty JavaException
// unwinds the C++ frames. It never passes through compiled or foreign frames: each boundary catches it.
// A catch block must not run Java, since a virtual thread could change carriers there; catchJava sees to
// that.
#pragma once

#include "runtime/support/Concat.h"
#include "runtime/threads/Thread.h"

namespace jaot {

struct JavaException {};

/// Constructs a throwable of a boot class, such as "java/lang/IllegalStateException".
Object *newThrowable(std::string_view className);
Object *newThrowable(std::string_view className, std::string_view message, Object *cause = nullptr);

[[noreturn]] void raise(Object &throwable);
[[noreturn]] void raise(std::string_view className);

template <class... Parts>
[[noreturn]] void raise(std::string_view className, const Parts &...message) {
  raise(*newThrowable(className, concat(message...)));
}

[[noreturn]] void raiseNullPointer();

template <class T>
T &nonNull(T *object) {
  if (!object) [[unlikely]]
    raiseNullPointer();
  return *object;
}

// What bytecode throws, worded as by HotSpot. They return it, so that each engine can throw in its own cheap
// way.
Object *newNullPointerException();
Object *newDivisionByZeroException();
Object *newArrayIndexException(jint index, jint length);
Object *newArrayStoreException(Class &stored);
Object *newClassCastException(Class &actual, Class &wanted);

inline Object *takePendingException() { return std::exchange(Thread::current().pendingException, nullptr); }

/// Returns what the action threw, or null.
template <class Action>
Object *catchJava(Action &&action) {
  try {
    action();
    return nullptr;
  } catch (const JavaException &) {
    return takePendingException();
  }
}

} // namespace jaot
