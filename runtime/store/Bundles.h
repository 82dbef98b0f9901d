// Reads the JDK's classes that a store has in bundles. Programs load neighbouring classes together, so the
// latest bundles are kept unpacked.
#pragma once

#include "runtime/store/StoreFormat.h"

namespace jaot {

/// False unless the class has exactly the size of the target. Never a safepoint.
[[nodiscard]] bool unpackBundledClass(BundledClass place, std::span<uint8_t> target);

/// For -Xstats.
void printBundleStatistics();

} // namespace jaot
