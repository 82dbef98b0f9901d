// -Xgc-stress: collections that nothing needs, so that a missed root or barrier shows at once.
#pragma once

#include <cstddef>
#include <cstdint>

namespace jaot::gc {

/// VmOptions::gcStress for a plain -Xgc-stress: at first nearly every allocation collects, and later as many
/// as take half of the time. Any program finishes under it, however much it allocates.
constexpr size_t pacedStress = SIZE_MAX;

/// Comes before each allocation, when there is stress.
void applyStress();

} // namespace jaot::gc
