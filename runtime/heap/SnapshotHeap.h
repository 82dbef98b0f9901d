// The objects of the snapshot. They never move or die, and no collection writes to their headers.
#pragma once

#include "runtime/heap/Space.h"
#include "runtime/support/FunctionRef.h"

namespace jaot::gc {

/// The objects lie end to end, from layout::snapshotHeap up to here.
Address snapshotTop();
/// Records the objects that freezing has put above the top.
void extendSnapshot(Address newTop);

/// The object that has the first byte of this card.
Object &snapshotObjectCovering(Address card);
void forEachSnapshotObject(FunctionRef<void(Object &)> visit);

} // namespace jaot::gc
