// Stopping the world, and what a stopped world shows the collector.
#pragma once

#include "runtime/threads/Thread.h"

namespace jaot {

/// Runs the action on this thread, once every other is safe. The caller's own anchor is set meanwhile.
void atSafepoint(FunctionRef<void()> action);

// The rest is for use inside atSafepoint.
void forEachThread(FunctionRef<void(Thread &)> visit);

struct ThreadRootVisitor {
  /// Memory in which any aligned word, of either width, may be a reference or point into an object.
  FunctionRef<void(const void *begin, const void *end)> conservative;
  /// A slot, perhaps null, that the collector may update.
  FunctionRef<void(Object *&)> precise;
};

/// Stacks, registers, lock stacks, JNI locals and unmounted virtual threads. What a stack points at stays
/// young or is promoted in place, as the collector likes; with youngOnly, stacks that cannot hold a young
/// reference may be skipped.
void visitThreadRoots(const ThreadRootVisitor &visitor, bool youngOnly);

/// After each collection, with the world still stopped: drops idle monitors and those of dead objects.
void afterCollectionInThreads();

} // namespace jaot
