// Initialization (JVMS 5.5).
//
// The initializing thread holds a monitor, which no Java code can reach, from start to end. To wait for it is
// to enter that monitor, and whoever gets in and finds the class half initialized must be that thread itself.
// This holds for a virtual thread on any carrier.
#include "runtime/boot/Purity.h"
#include "runtime/heap/Strings.h"
#include "runtime/interpreter/Calls.h"
#include "runtime/threads/Exceptions.h"
#include "runtime/threads/Monitors.h"

#include <algorithm>

namespace jaot {
namespace {

constinit KnownField<Object *> initLock("java/lang/Class", "initLock");
constinit KnownField<Object *> initError("java/lang/Class", "initError");
constinit KnownField<String *> threadName("java/lang/Thread", "name");
constinit KnownField<String *> detailMessage("java/lang/Throwable", "detailMessage");
constinit KnownClass errorClass("java/lang/Error");
constinit KnownMethod getStackTrace("java/lang/Throwable", "getStackTrace");
constinit KnownMethod setStackTrace("java/lang/Throwable", "setStackTrace");
constinit KnownMethod wrapInitializerError("java/lang/ExceptionInInitializerError", "<init>",
                                           "(Ljava/lang/Throwable;)V");

Object &lockOf(Mirror &mirror) {
  if (Object *lock = initLock.get(mirror))
    return *lock;
  Object *lock = allocatePrimitiveArray<jint>(0);
  Ref &slot = mirror.at<Ref>(initLock.field().offset);
  Ref rival;
  if (!std::atomic_ref(slot).compare_exchange_strong(rival, Ref::to(lock)))
    return *rival.get();
  markCard(&slot);
  return *lock;
}

/// Step 7: the superinterfaces with default methods, each after its own. Stops when the visitor returns
/// false.
bool forEachInterfaceToInitialize(const Class &klass, FunctionRef<bool(Class &)> visit) {
  return std::ranges::all_of(klass.interfaces, [&](Class *interface) {
    return forEachInterfaceToInitialize(*interface, visit) &&
           (!interface->declaresDefaults || visit(*interface));
  });
}

bool hasNothingToRun(const Class &klass) {
  if (klass.hasInitializer)
    return false;
  return klass.isInterface() ||
         ((!klass.super || klass.super->isInitialized()) &&
          forEachInterfaceToInitialize(klass, [](Class &interface) { return interface.isInitialized(); }));
}

void runInitializers(Class &klass) {
  if (!klass.isInterface()) {
    if (klass.super)
      initializeClass(*klass.super);
    forEachInterfaceToInitialize(klass, [](Class &interface) {
      initializeClass(interface);
      return true;
    });
  }
  if (!klass.hasInitializer)
    return;
  if (Object *thrown = catchJava([&] { callExactly(*klass.findMethod("<clinit>", "()V")); })) {
    initError.set(*klass.mirror(), thrown);
    raise(thrown->klass->isSubtypeOf(errorClass.get()) ? *thrown : *construct(wrapInitializerError, thrown));
  }
}

/// What later attempts give as their cause. It tells of the throwable without keeping it, or its class,
/// alive.
Object *summarizeFailure(Object &thrown) {
  std::string message = concat("Exception ", thrown.klass->externalName());
  if (String *detail = detailMessage.get(thrown))
    message += concat(": ", toModifiedUtf8(*detail));
  if (Object *thread = Thread::current().currentThread)
    message += concat(" [in thread \"", toModifiedUtf8(*threadName.get(*thread)), "\"]");
  Object *summary = newThrowable("java/lang/ExceptionInInitializerError", message);
  callExactly(setStackTrace.get(), summary, callExactly<Object *>(getStackTrace.get(), &thrown));
  return summary;
}

void recordFailure(Class &klass, Object &thrown) {
  klass.state.store(ClassState::Failed, std::memory_order_release);
  Object *original = initError.get(*klass.mirror());
  Object *summary = nullptr;
  // Memory or stack may have run out, and then there is no summary.
  catchJava([&] { summary = summarizeFailure(original ? *original : thrown); });
  initError.set(*klass.mirror(), summary);
}

} // namespace

void initializeClassSlowly(Class &klass) {
  Mirror &mirror = *klass.mirror();
  linkClass(klass);
  checkInitializationIsPure(klass);
  ClassState state = ClassState::Linked;
  if (hasNothingToRun(klass) && klass.state.compare_exchange_strong(state, ClassState::Initialized))
    return;

  checkStackLimit();
  CarrierPin pin;
  Object &lock = lockOf(mirror);
  enterMonitor(lock);
  Object *thrown = nullptr;
  state = ClassState::Linked;
  if (klass.state.compare_exchange_strong(state, ClassState::Initializing)) {
    thrown = catchJava([&] { runInitializers(klass); });
    if (thrown)
      recordFailure(klass, *thrown);
    else
      klass.state.store(ClassState::Initialized, std::memory_order_release);
  }
  if (klass.isInitialized())
    initLock.set(mirror, nullptr);
  exitMonitor(lock);

  if (thrown)
    raise(*thrown);
  if (state == ClassState::Failed)
    raise(*newThrowable("java/lang/NoClassDefFoundError",
                        concat("Could not initialize class ", klass.externalName()), initError.get(mirror)));
}

} // namespace jaot
