#include "runtime/boot/Exit.h"

#include "runtime/boot/Options.h"
#include "runtime/boot/PackedPages.h"
#include "runtime/heap/Heap.h"
#include "runtime/interpreter/Interpreter.h"
#include "runtime/profile/Counters.h"
#include "runtime/store/Bundles.h"
#include "runtime/threads/Lifecycle.h"
#include "runtime/threads/Safepoint.h"

#include <cstdlib>
#include <utility>

/// Stands for __cxa_atexit in the runtime and in jit.o. Other threads still run while the process exits, so
/// nothing static is destroyed.
extern "C" int jaotIgnoreDestructor(void (*)(void *), void *, void *) { return 0; }

namespace jaot {

void exitVm(int status) {
  atSafepoint([&] {
    if (vmOptions().statistics) {
      printHeapStatistics();
      printPackedPageStatistics();
      printBundleStatistics();
      printInterpreterStatistics();
    }
    writeProfile();
    announceVmEnd();
    std::exit(status);
  });
  std::unreachable();
}

} // namespace jaot
