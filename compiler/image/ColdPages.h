// Finds the stretches of the snapshot that a program is unlikely to touch. A wrong guess costs the time to
// unpack a chunk, and nothing else; see runtime/boot/PackedPages.h.
#pragma once

#include "compiler/analysis/PackUse.h"
#include "compiler/image/Stretch.h"

namespace jaot {

/// In address order. Each is whole pages from the middle of one region. The heap is frozen.
std::vector<Stretch> findColdStretches(const PackUse &use);

} // namespace jaot
