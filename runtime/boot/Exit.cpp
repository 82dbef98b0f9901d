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
  __builtin_unreachable();
}

} // namespace jaot
