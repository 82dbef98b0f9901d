// How a virtual thread blocks on a monitor without its carrier. This is the VM's side of the protocol in
// VirtualThread.afterYield and VirtualThread.unblock.
#pragma once

#include "runtime/heap/Object.h"

namespace jaot {

/// Before the first one runs. Looks up the fields that are needed where no safepoint may come.
void prepareVirtualThreads();

/// Whether the caller is a virtual thread that is free to leave its carrier.
bool canUnmount();
/// Returns after unblockVirtualThread, or spuriously.
void unmountToEnter(Object &virtualThread);
/// Also returns on an interrupt, and once the time is up unless it is zero.
void unmountToWait(Object &virtualThread, jlong milliseconds);

/// Comes before the thread joins a wait set.
void clearNotified(Object &virtualThread);

// These two are never a safepoint, and run no Java.
void markNotified(Object &virtualThread);
void unblockVirtualThread(Object &virtualThread);

/// Blocks until there are threads to unblock, and returns them chained through VirtualThread.next.
Object *takeVirtualThreadsToUnblock();
/// A precise root.
Object *&virtualThreadsToUnblock();

/// Null unless it is a virtual thread, and mounted.
Object *carrierOf(Object &thread);

} // namespace jaot
