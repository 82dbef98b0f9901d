// What becomes of java.lang.ref.Reference objects whose referents a trace did not reach.
#pragma once

#include "runtime/heap/Object.h"

namespace jaot::gc {

class Trace;

/// The references that wait for the Reference Handler, linked by Reference.discovered. A root.
extern constinit Ref pendingReferences;

/// Once all that is strongly reachable has been traced: clears soft and weak references, revives what has to
/// be finalized, and then clears phantom references.
void processReferences(Trace &trace);

/// After a collection that left references pending. The first call starts the handler's thread.
void wakeReferenceHandler();
/// For that thread.
void waitForPendingReferences();

} // namespace jaot::gc
