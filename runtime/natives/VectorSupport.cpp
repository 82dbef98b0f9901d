// The Vector API runs as its plain Java, with the answers that HotSpot gives when it has no C2.
#include "runtime/heap/Strings.h"
#include "runtime/natives/Native.h"

namespace jaot {

JAOT_NATIVES("jdk/internal/vm/vector/VectorSupport", native<[](Mirror *) { return -1; }>("getMaxLaneCount"),
             native<[] { return newString(""); }>("getCPUFeatures"));

} // namespace jaot
