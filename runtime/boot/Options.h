// The VM's options: the defaults built into the executable, then JAOT_OPTIONS.
#pragma once

#include <cstddef>

namespace jaot {

struct VmOptions {
  bool isBuildTime = false; // Inside jaot: no compiled code is loaded, and no thread may start.
  size_t maxHeap = 0;       // -Xmx; zero leaves it to the collector.
  size_t initialHeap = 0;   // -Xms
  size_t stackSize = 0;     // -Xss; zero for the default.
  bool verboseGc = false;
  bool verboseClass = false;
  bool statistics = false; // -Xstats
  bool checkJni = false;   // -Xcheck:jni
  size_t gcStress = 0;     // -Xgc-stress=N: collect and move at every Nth allocation.
  bool verifyHeap = false; // -Xverify-heap
};

extern constinit VmOptions currentVmOptions;
inline const VmOptions &vmOptions() { return currentVmOptions; }

} // namespace jaot
