// -Xverify-heap.
#pragma once

namespace jaot::gc {

/// Checks that each reference leads to an object, and that the barrier has recorded those that it must. The
/// world is stopped; a fault is fatal.
void verifyHeap(const char *when, bool withSnapshot);

} // namespace jaot::gc
