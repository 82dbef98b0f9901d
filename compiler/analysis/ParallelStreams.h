// A sequential stream is fused where it is built. A parallel one runs in other threads' tasks, which know
// nothing of its stages. So its sinks are sighted here, and the loop of its source is compiled again with
// guesses at them.
#pragma once

#include "compiler/analysis/Sightings.h"

namespace jaot {

bool makesStreamParallel(const Method &callee);
/// For a method that calls one of those.
void sightParallelStreams(Method &method, Sightings &sightings);

} // namespace jaot
