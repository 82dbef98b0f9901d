#include "runtime/heap/References.h"

#include "runtime/heap/ReferenceFields.h"
#include "runtime/heap/Tracer.h"
#include "runtime/interpreter/Calls.h"
#include "runtime/stack/StackWalker.h"
#include "runtime/threads/Exceptions.h"
#include "runtime/threads/Lifecycle.h"

namespace jaot::gc {

constinit Ref pendingReferences;

namespace {

constinit KnownMethod handleReferences{"java/lang/ref/Reference", "handleReferences"};

constinit std::atomic<bool> isHandlerStarted = false;
constinit std::atomic<uint32_t> wakeUps = 0;

void makePending(Reference reference) {
  storeReference(reference.discovered(), pendingReferences.get());
  pendingReferences = Ref::to(&reference.object);
}

void clearIfDead(Reference reference, const Trace &trace) {
  if (trace.survives(reference.referent()))
    return;
  reference.referent() = {};
  if (reference.hasQueue())
    makePending(reference);
}

/// The thread attaches itself, so the one that collected runs no Java: it may hold any lock. The handler ends
/// only for want of memory, and then a later collection tries again.
void *runHandler(void *) {
  constexpr const char *name = "Reference Handler";
  setNativeThreadName(name);
  if (attachCurrentThread(name, true, [] { return &systemThreadGroup(); })) {
    {
      NativeReentry running;
      catchJava([] { callStatic(handleReferences); });
    }
    detachCurrentThread();
  }
  isHandlerStarted = false;
  return nullptr;
}

} // namespace

void processReferences(Trace &trace) {
  std::vector<Reference> unreachedFinal;
  std::vector<Reference> phantom;
  // Reviving objects can discover more references, so this takes rounds.
  for (std::vector<Object *> discovered; !(discovered = trace.takeDiscoveredReferences()).empty();) {
    for (Object *object : discovered) {
      Reference reference(*object);
      if (reference.kind() == ReferenceKind::Phantom)
        phantom.push_back(reference);
      else if (reference.kind() != ReferenceKind::Final)
        clearIfDead(reference, trace);
      else if (!trace.survives(reference.referent()))
        unreachedFinal.push_back(reference);
    }
    for (Reference reference : unreachedFinal) {
      trace.visit(reference.referent());
      storeReference(reference.next(), &reference.object); // From now on its referent is held strongly.
      makePending(reference);
    }
    unreachedFinal.clear();
    trace.complete();
  }
  for (Reference reference : phantom)
    clearIfDead(reference, trace);
}

void wakeReferenceHandler() {
  ++wakeUps;
  if (isHandlerStarted.exchange(true))
    futexWake(wakeUps);
  else if (!startDetachedPthread(megabyte, runHandler, nullptr))
    isHandlerStarted = false;
}

void waitForPendingReferences() {
  for (uint32_t seen = wakeUps; !pendingReferences.bits; seen = wakeUps)
    whileSafe([&] { futexWait(wakeUps, seen); });
}

} // namespace jaot::gc
