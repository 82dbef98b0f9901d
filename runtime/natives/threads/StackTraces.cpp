// Throwable, StackTraceElement, StackWalker and the caller of a caller-sensitive method.
#include "runtime/heap/Strings.h"
#include "runtime/natives/Native.h"
#include "runtime/stack/Backtrace.h"
#include "runtime/threads/ContinuationStacks.h"
#include "runtime/threads/Continuations.h"

namespace jaot {
namespace {

constexpr const char *walkerClass = "java/lang/StackStreamFactory$AbstractStackWalker";
constinit KnownMethod doStackWalk(walkerClass, "doStackWalk");
constinit KnownField<Object *> infoSubject("java/lang/ClassFrameInfo", "classOrMemberName");
constinit KnownField<jint> infoFlags("java/lang/ClassFrameInfo", "flags");
constinit KnownField<jint> infoBytecodeIndex("java/lang/StackFrameInfo", "bci");
constinit KnownField<String *> infoName("java/lang/StackFrameInfo", "name");
constinit KnownField<Object *> infoType("java/lang/StackFrameInfo", "type");
constinit KnownField<Mirror *> resolvedHolder("java/lang/invoke/ResolvedMethodName", "vmholder");
constinit KnownField<jint> resolvedMethod("java/lang/invoke/ResolvedMethodName", "vmMethod");

// StackStreamFactory's modes.
constexpr jint classInfoOnly = 0x2;
constexpr jint showHiddenFrames = 0x20;
constexpr jint fillLiveFrames = 0x100;

// MethodHandleNatives.Constants' flags.
constexpr jint callerSensitiveFlag = 0x10'0000;
constexpr jint hiddenMemberFlag = 0x40'0000;

void fillFrameInfo(Object &info, const JavaFrame &frame, jint mode) {
  const Method &method = *frame.method;
  infoFlags.set(info, infoFlags.get(info) | method.access |
                          (method.isCallerSensitive ? callerSensitiveFlag : 0) |
                          (method.isHidden ? hiddenMemberFlag : 0));
  if (mode & classInfoOnly)
    return infoSubject.set(info, method.holder->mirror());

  Class &resolvedClass = *resolvedMethod.field().holder;
  initializeClass(resolvedClass);
  Object &resolved = *allocateInstance(resolvedClass);
  resolvedHolder.set(resolved, method.holder->mirror());
  resolvedMethod.set(resolved, static_cast<jint>(reinterpret_cast<uintptr_t>(&method)));
  infoSubject.set(info, &resolved);
  infoBytecodeIndex.set(info, static_cast<jint>(frame.bytecodeIndex));
}

JavaFrame frameOf(Object &info) {
  auto address = static_cast<uint32_t>(resolvedMethod.get(*infoSubject.get(info)));
  return {reinterpret_cast<Method *>(uintptr_t{address}), static_cast<uint32_t>(infoBytecodeIndex.get(info))};
}

bool belongsToWalker(const JavaFrame &frame) {
  const Class &holder = *frame.method->holder;
  return holder.name == "java/lang/StackWalker" || holder.isSubtypeOf(*doStackWalk.get().holder);
}

/// Lives in callStackWalk's frame, and Java has its address as the "anchor".
class Walk {
public:
  Walk() = default;
  Walk(const Walk &) = delete;
  Walk &operator=(const Walk &) = delete;
  ~Walk() { leaveContinuation(); }

  static Walk &of(jlong anchor) { return *reinterpret_cast<Walk *>(anchor); }

  void beginAt(void *framePointer) {
    cursor.emplace(framePointer);
    do
      advance();
    while (upcoming && belongsToWalker(*upcoming));
  }

  /// One that is running, or has ended, shows no frames.
  void beginIn(Object &continuation) {
    leaveContinuation();
    upcoming.reset();
    if (ContinuationStack *stack = stackOf(continuation); stack && stack->tryClaim()) {
      claimed = stack;
      cursor.emplace(*stack);
      advance();
    }
  }

  /// Returns how many it filled.
  jint fill(jint mode, ObjectArray &infos, jint start, jint end) {
    jint index = start;
    for (; upcoming && index < end; advance())
      if (!upcoming->method->isHidden || (mode & showHiddenFrames))
        fillFrameInfo(*infos.get(index++), *upcoming, mode);
    return index - start;
  }

private:
  void advance() {
    if (JavaFrame frame; cursor->next(frame))
      upcoming = frame;
    else
      upcoming.reset();
  }

  void leaveContinuation() {
    if (claimed)
      std::exchange(claimed, nullptr)->unclaim();
  }

  std::optional<FrameCursor> cursor;
  std::optional<JavaFrame> upcoming;
  ContinuationStack *claimed = nullptr;
};

[[gnu::noinline]] Object *callStackWalk(Object *walker, jint mode, jint skipCount, Object *,
                                        Object *continuation, jint bufferSize, jint start,
                                        ObjectArray *infos) {
  if (mode & fillLiveFrames)
    raise("java/lang/UnsupportedOperationException", "LiveStackFrame is not supported");
  Walk walk;
  if (continuation)
    walk.beginIn(*continuation);
  else
    walk.beginAt(__builtin_frame_address(0));
  jint count = walk.fill(mode, *infos, start, bufferSize);
  return callExactly<Object *>(doStackWalk.get(), walker, reinterpret_cast<jlong>(&walk), skipCount, count,
                               start, start + count);
}

jint fetchStackFrames(Object *, jint mode, jlong anchor, jint, jint bufferSize, jint start,
                      ObjectArray *infos) {
  return Walk::of(anchor).fill(mode, *infos, start, bufferSize);
}

void setContinuation(Object *, jlong anchor, ObjectArray *, Object *continuation) {
  Walk::of(anchor).beginIn(*continuation);
}

void expandFrameInfo(Object *info) {
  const Method &method = *frameOf(*info).method;
  infoName.set(*info, intern(method.name.view()));
  if (!infoType.get(*info))
    infoType.set(*info, newString(method.descriptor.view()));
}

Object *fillInThrowable(Object *throwable, jint) {
  fillInStackTrace(*throwable);
  return throwable;
}

Mirror *callerClass() {
  Class *caller = findCallerClass();
  return caller ? caller->mirror() : nullptr;
}

} // namespace

JAOT_NATIVES("java/lang/Throwable", native<fillInThrowable>("fillInStackTrace"));

JAOT_NATIVES("java/lang/StackTraceElement", native<[](ObjectArray *elements, Object *backtrace, jint) {
               describeBacktrace(*backtrace, *elements);
             }>("initStackTraceElements"),
             native<[](Object *element, Object *info) { describeFrame(frameOf(*info), *element); }>(
                 "initStackTraceElement"));

JAOT_NATIVES("java/lang/StackStreamFactory",
             native<[]() -> jboolean { return true; }>("checkStackWalkModes"));
JAOT_NATIVES(walkerClass, native<callStackWalk>("callStackWalk"),
             native<fetchStackFrames>("fetchStackFrames"), native<setContinuation>("setContinuation"));
JAOT_NATIVES("java/lang/StackFrameInfo", native<expandFrameInfo>("expandStackFrameInfo"));
JAOT_NATIVES("jdk/internal/reflect/Reflection", native<callerClass>("getCallerClass"));

} // namespace jaot
