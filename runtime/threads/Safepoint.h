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

/// Stacks, registers, lock stacks and JNI locals. With youngOnly, stacks that cannot hold a young reference
/// are left out; without it, those of DormantStacks.h are.
void visitThreadRoots(const ThreadRootVisitor &visitor, bool youngOnly);

/// After each collection, with the world still stopped.
void afterCollectionInThreads(bool wasFull);

} // namespace jaot
