#include "runtime/natives/Native.h"
#include "runtime/threads/Continuations.h"
#include "runtime/threads/PlatformThread.h"
#include "runtime/threads/VirtualThreads.h"

namespace jaot {
namespace {

bool isInContinuation() { return PlatformThread::current().stack->parent != nullptr; }

jint doYield() {
  PinReason reason = pinReason();
  if (reason == PinReason::None)
    yieldContinuation();
  return static_cast<jint>(reason);
}

void pin() {
  if (isInContinuation())
    ++Thread::current().pinCount;
}

void unpin() {
  if (!isInContinuation())
    return;
  if (Thread::current().pinCount == 0)
    raise("java/lang/IllegalStateException", "Not pinned");
  --Thread::current().pinCount;
}

jint isPinned(Object *) { return static_cast<jint>(isInContinuation() ? pinReason() : PinReason::None); }

void enterSpecial(Object *continuation, jboolean, jboolean isVirtualThread) {
  runContinuation(*continuation, isVirtualThread);
}

} // namespace

JAOT_NATIVES("jdk/internal/vm/ContinuationSupport",
             native<[]() -> jboolean { return true; }>("isSupported0"));

JAOT_NATIVES(
    "jdk/internal/vm/Continuation", native<enterSpecial>("enterSpecial"), native<doYield>("doYield"),
    native<pin>("pin"), native<unpin>("unpin"), native<isPinned>("isPinned0"),
    native<[](Object *continuation) -> jboolean { return stackOf(*continuation) != nullptr; }>("isStarted"));

// There is no JVMTI agent or flight recorder to tell.
JAOT_NATIVES("java/lang/VirtualThread", native<takeVirtualThreadsToUnblock>("takeVirtualThreadListToUnblock"),
             native<[](Object *) {}>("notifyJvmtiStart"), native<[](Object *) {}>("notifyJvmtiEnd"),
             native<[](Object *, jboolean) {}>("notifyJvmtiMount"),
             native<[](Object *, jboolean) {}>("notifyJvmtiUnmount"),
             native<[](jboolean) {}>("notifyJvmtiDisableSuspend"), native<[](String *) {}>("postPinnedEvent"),
             native<prepareVirtualThreads>("registerNatives"));

} // namespace jaot
