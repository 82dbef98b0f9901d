#include "jni/Checks.h"

#include "jni/JniThread.h"
#include "runtime/classfile/Descriptors.h"
#include "runtime/loader/Known.h"
#include "runtime/loader/Loading.h"
#include "runtime/stack/StackWalker.h"
#include "runtime/support/Concat.h"
#include "runtime/threads/Mutex.h"
#include "runtime/threads/ThreadDump.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <unordered_map>

namespace jaot::jni {
namespace {

constinit KnownClass classClass("java/lang/Class");
constinit KnownClass stringClass("java/lang/String");
constinit KnownClass throwableClass("java/lang/Throwable");

/// The generation of the reference that each slot holds, or last held.
struct Generations {
  Mutex mutex;
  std::unordered_map<const void *, uint16_t> bySlot;
};

Generations &generations() {
  static Generations all;
  return all;
}

uint16_t advanceGeneration(jobject reference) {
  std::lock_guard lock(generations().mutex);
  return ++generations().bySlot[slotOf<void>(reference)];
}

bool hasLatestGeneration(jobject reference) {
  std::lock_guard lock(generations().mutex);
  auto found = generations().bySlot.find(slotOf<void>(reference));
  return found != generations().bySlot.end() && found->second == bitsOf(reference) >> generationShift;
}

std::string_view describe(ReferenceTag tag) {
  return tag == ReferenceTag::Local ? "local" : tag == ReferenceTag::Global ? "global" : "weak global";
}

std::string describe(Type type) {
  return type == Type::Reference ? "an object" : std::string(primitiveClass(type).name);
}

[[noreturn]] void exitForMisuse() {
  std::fflush(nullptr);
  std::_Exit(EXIT_FAILURE);
}

void warn(std::string_view problem) {
  printWithStack(concat("WARNING in native method: ", JniThread::current().checks.function, ": ", problem));
}

/// The list in "Exception Handling" of the JNI specification's design overview.
bool isAllowedWithException(std::string_view function) {
  return function.starts_with("Exception") || function.starts_with("Release") ||
         function.starts_with("Delete") || function.ends_with("LocalFrame") || function == "MonitorExit" ||
         function == "FatalError";
}

/// Empty if the object meets the expectation.
std::string unmetExpectation(const Class &actual, Expectation expectation) {
  auto unless = [](bool isMet, std::string_view wanted) { return std::string(isMet ? "" : wanted); };
  switch (expectation) {
  case Expectation::Nothing:
  case Expectation::Id:
  case Expectation::Object: return "";
  case Expectation::Class: return unless(&actual == &classClass.get(), "a class");
  case Expectation::String: return unless(&actual == &stringClass.get(), "a string");
  case Expectation::Throwable: return unless(actual.isSubtypeOf(throwableClass.get()), "a throwable");
  case Expectation::Array: return unless(actual.isArray(), "an array");
  case Expectation::ObjectArray: return unless(actual.kind == ClassKind::ObjectArray, "an array of objects");
  }
  auto element = static_cast<Type>(expectation);
  return unless(actual.isArray() && actual.elementType == element, concat("an array of ", describe(element)));
}

void checkOperand(const Operand &operand) {
  if (operand.expectation == Expectation::Id && !operand.value)
    reportMisuse("the method or field ID is null");
  if (operand.expectation == Expectation::Id || operand.expectation == Expectation::Nothing)
    return;
  auto *reference = static_cast<jobject>(operand.value);
  checkReference(reference);
  Object *object = decode(reference);
  if (!object) {
    if (operand.isRequired)
      reportMisuse("a required reference is null");
  } else if (std::string wanted = unmetExpectation(*object->klass, operand.expectation); !wanted.empty()) {
    reportMisuse(concat("expected ", wanted, ", but got an instance of ", object->klass->externalName()));
  }
}

template <class Member>
void checkMember(const Member &member, const Class &target, bool isStatic, Type actual, Type expected) {
  std::string name = concat(member.holder->externalName(), '.', member.name);
  if (member.isStatic() != isStatic)
    reportMisuse(concat(name, isStatic ? " is not static" : " is static"));
  if (!target.isSubtypeOf(*member.holder))
    reportMisuse(concat(name, " is not a member of ", target.externalName()));
  if (actual != expected && expected != Type::Void)
    reportMisuse(concat("the type of ", name, " is ", describe(actual), ", not ", describe(expected)));
}

} // namespace

void printWithStack(std::string_view line) {
  std::fputs(concat(line, '\n', describeFrames(FrameCursor(__builtin_frame_address(0)))).c_str(), stderr);
}

void reportMisuse(std::string_view problem) {
  printWithStack(
      concat("FATAL ERROR in native method: ", JniThread::current().checks.function, ": ", problem));
  exitForMisuse();
}

void checkEntry(const char *function, JNIEnv *env, std::initializer_list<Operand> operands) {
  Thread *thread = Thread::currentOrNull();
  if (!thread || thread->jni != env) {
    std::fprintf(stderr, "FATAL ERROR in native method: %s: the JNIEnv belongs to another thread\n",
                 function);
    exitForMisuse();
  }
  NativeReentry reentry;
  CheckState &state = thread->jni->checks;
  state.function = function;
  std::string_view name = function;
  if (thread->pendingException && !isAllowedWithException(name))
    warn(concat("called while a ", thread->pendingException->klass->externalName(), " is pending"));
  if (!name.ends_with("Critical")) {
    if (state.criticalDepth > 0 && name != "ExceptionCheck")
      warn("called inside a critical region");
  } else if (name.starts_with("Get")) {
    ++state.criticalDepth;
  } else if (state.criticalDepth-- == 0) {
    reportMisuse("no critical region is open");
  }
  std::ranges::for_each(operands, checkOperand);
}

jobject recordReference(jobject reference) {
  return reinterpret_cast<jobject>(bitsOf(reference) | uintptr_t{advanceGeneration(reference)}
                                                           << generationShift);
}

bool isLiveReference(jobject reference) {
  return tagOf(reference) != ReferenceTag::Direct && hasLatestGeneration(reference) &&
         (tagOf(reference) != ReferenceTag::Local ||
          JniThread::current().locals.isLive(*slotOf<LocalSlot>(reference)));
}

void checkReference(jobject reference) {
  if (!reference || isLiveReference(reference))
    return;
  if (tagOf(reference) == ReferenceTag::Direct)
    reportMisuse("the value is not a JNI reference");
  reportMisuse(
      tagOf(reference) == ReferenceTag::Local
          ? "stale local reference: it was deleted, its native method has returned, or it is another thread's"
          : concat("stale ", describe(tagOf(reference)), " reference: it was deleted"));
}

void checkDeletion(jobject reference, ReferenceTag expected) {
  checkReference(reference);
  if (tagOf(reference) != expected)
    reportMisuse(concat("the reference is ", describe(tagOf(reference)), ", not ", describe(expected)));
  advanceGeneration(reference);
}

void checkFieldAccess(const Field &field, const Class &target, bool isStatic, Type type) {
  checkMember(field, target, isStatic, field.type, type);
}

void checkCall(const Method &method, const Class &target, bool isStatic, Type result) {
  checkMember(method, target, isStatic, method.resultType(), result);
}

void checkValue(Object *value, const Class &context, std::string_view descriptor, std::string_view role) {
  // Loading the class could run Java, and a class that is not loaded is too rare to be worth that.
  const Class *wanted = value ? peekClass(*context.loader, classNameOf(descriptor)) : nullptr;
  if (wanted && !value->klass->isSubtypeOf(*wanted))
    reportMisuse(concat("the ", role, " is an instance of ", value->klass->externalName(), ", not of ",
                        wanted->externalName()));
}

void checkArgument(const Method &method, unsigned position, jobject argument) {
  checkReference(argument);
  checkValue(decode(argument), *method.holder, parametersOf(method.descriptor)[position], "argument");
}

void checkReturn(const Method &method, jobject result) {
  CheckState &state = JniThread::current().checks;
  state.function = "return";
  if (std::exchange(state.criticalDepth, 0) > 0)
    warn("a critical region is still open");
  if (result && !Thread::current().pendingException) {
    checkReference(result);
    checkValue(decode(result), *method.holder, resultOf(method.descriptor), "result");
  }
}

} // namespace jaot::jni
