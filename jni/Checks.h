// -Xcheck:jni. A misuse is reported on standard error with the Java stack. One that is sure to be harmless
// here is a warning; any other ends the process with status 1.
#pragma once

#include "jni/References.h"
#include "runtime/boot/Options.h"

#include <initializer_list>

namespace jaot::jni {

struct CheckState {
  const char *function = ""; // The one that this thread is in.
  unsigned criticalDepth = 0;
};

/// What an argument's C type promises. An array of primitives has its element's descriptor character.
enum class Expectation : char {
  Nothing,
  Id,
  Object,
  Class,
  String,
  Throwable,
  Array,
  ObjectArray = 'L',
};

constexpr Expectation expectationOf(jobject) { return Expectation::Object; }
constexpr Expectation expectationOf(jclass) { return Expectation::Class; }
constexpr Expectation expectationOf(jstring) { return Expectation::String; }
constexpr Expectation expectationOf(jthrowable) { return Expectation::Throwable; }
constexpr Expectation expectationOf(jarray) { return Expectation::Array; }
constexpr Expectation expectationOf(jobjectArray) { return Expectation::ObjectArray; }
constexpr Expectation expectationOf(jbooleanArray) { return Expectation{'Z'}; }
constexpr Expectation expectationOf(jbyteArray) { return Expectation{'B'}; }
constexpr Expectation expectationOf(jcharArray) { return Expectation{'C'}; }
constexpr Expectation expectationOf(jshortArray) { return Expectation{'S'}; }
constexpr Expectation expectationOf(jintArray) { return Expectation{'I'}; }
constexpr Expectation expectationOf(jlongArray) { return Expectation{'J'}; }
constexpr Expectation expectationOf(jfloatArray) { return Expectation{'F'}; }
constexpr Expectation expectationOf(jdoubleArray) { return Expectation{'D'}; }

struct Operand {
  void *value = nullptr;
  Expectation expectation = Expectation::Nothing;
  bool isRequired = false;
};

/// Comes first in each JNI function, while the thread is still safe.
void checkEntry(const char *function, JNIEnv *env, std::initializer_list<Operand> operands);

// The rest are for a running thread.

/// Gives a new reference its generation.
jobject recordReference(jobject reference);
inline jobject recordIfChecking(jobject reference) {
  return vmOptions().checkJni ? recordReference(reference) : reference;
}
bool isLiveReference(jobject reference);
void checkReference(jobject reference);
void checkDeletion(jobject reference, ReferenceTag expected);

/// `target` is the class of the receiver or, for a static access, the class that was given.
void checkFieldAccess(const Field &field, const Class &target, bool isStatic, Type type);
void checkCall(const Method &method, const Class &target, bool isStatic, Type result);
/// `role` says what the value is for: "argument", say.
void checkValue(Object *value, const Class &context, std::string_view descriptor, std::string_view role);
void checkArgument(const Method &method, unsigned position, jobject argument);
void checkReturn(const Method &method, jobject result);

[[noreturn]] void reportMisuse(std::string_view problem);
/// Prints a line, and the Java stack below it.
void printWithStack(std::string_view line);

} // namespace jaot::jni
