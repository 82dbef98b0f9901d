#include "runtime/threads/Exceptions.h"

#include "runtime/heap/Strings.h"
#include "runtime/interpreter/Calls.h"
#include "runtime/loader/Messages.h"
#include "runtime/support/Fatal.h"

namespace jaot {
namespace {

constinit KnownMethod initCause("java/lang/Throwable", "initCause");
constinit KnownMethod nullPointer("java/lang/NullPointerException", "<init>", "()V");
constinit KnownField<Object *> systemProperties("java/lang/System", "props");

/// Making a throwable needs a current thread and the system properties; without them it would only recurse.
void requireBootedJdk(std::string_view className, std::string_view message) {
  if (!Thread::current().currentThread && !systemProperties.getStatic())
    fatal(concat(className, " before the JDK could throw it: ", message));
}

Class &throwableClass(std::string_view className) {
  Class &klass = loadClass(bootLoader(), className);
  initializeClass(klass);
  return klass;
}

template <class... Arguments>
Object *tryConstruct(Class &klass, std::string_view descriptor, Arguments... arguments) {
  Method *constructor = klass.findMethod("<init>", descriptor);
  if (!constructor)
    return nullptr;
  Object *throwable = allocateInstance(klass);
  callExactly(*constructor, throwable, arguments...);
  return throwable;
}

Object *requireConstructed(Object *throwable, std::string_view className) {
  if (!throwable)
    fatal(concat(className, " has no constructor that the VM can use"));
  return throwable;
}

} // namespace

Object *newThrowable(std::string_view className) {
  requireBootedJdk(className, "no message");
  return requireConstructed(tryConstruct(throwableClass(className), "()V"), className);
}

Object *newThrowable(std::string_view className, std::string_view message, Object *cause) {
  requireBootedJdk(className, message);
  Class &klass = throwableClass(className);
  String *text = newString(message);
  if (cause)
    if (Object *throwable = tryConstruct(klass, "(Ljava/lang/String;Ljava/lang/Throwable;)V", text, cause))
      return throwable;
  Object *throwable = requireConstructed(tryConstruct(klass, "(Ljava/lang/String;)V", text), className);
  if (cause)
    callVirtual<Object *>(initCause, *throwable, cause);
  return throwable;
}

void raise(Object &throwable) {
  Thread::current().pendingException = &throwable;
  throw JavaException();
}

void raise(std::string_view className) { raise(*newThrowable(className)); }

void raiseNullPointer() { raise(*newNullPointerException()); }

Object *newNullPointerException() {
  requireBootedJdk("java/lang/NullPointerException", "no message");
  return construct(nullPointer);
}

Object *newDivisionByZeroException() { return newThrowable("java/lang/ArithmeticException", "/ by zero"); }

Object *newArrayIndexException(jint index, jint length) {
  return newThrowable("java/lang/ArrayIndexOutOfBoundsException",
                      concat("Index ", index, " out of bounds for length ", length));
}

Object *newArrayStoreException(Class &stored) {
  return newThrowable("java/lang/ArrayStoreException", stored.externalName());
}

Object *newClassCastException(Class &actual, Class &wanted) {
  return newThrowable("java/lang/ClassCastException",
                      concat("class ", actual.externalName(), " cannot be cast to class ",
                             wanted.externalName(), " (", describeOrigins(actual, wanted), ')'));
}

} // namespace jaot
