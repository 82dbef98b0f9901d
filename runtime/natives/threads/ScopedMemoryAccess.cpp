// Closing a shared arena. The session is marked closed already, so only an access that has passed its check
// can still touch the memory; we wait until each thread has been seen outside any.
#include "runtime/natives/Native.h"
#include "runtime/stack/StackWalker.h"
#include "runtime/threads/Safepoint.h"

#include <algorithm>
#include <sched.h>
#include <vector>

namespace jaot {
namespace {

constexpr std::string_view className = "jdk/internal/misc/ScopedMemoryAccess";
/// No access calls deeper than this.
constexpr unsigned accessDepth = 10;

/// The methods marked @Scoped all have this suffix.
bool isAccessing(const Thread &thread) {
  FrameCursor cursor(thread);
  JavaFrame frame;
  for (unsigned depth = 0; depth < accessDepth && cursor.next(frame); ++depth)
    if (frame.method->holder->name == className && frame.method->name.view().ends_with("Internal"))
      return true;
  return false;
}

void closeScope(Object *, Object *, Object *) {
  std::vector<const Thread *> suspects;
  for (bool isFirstRound = true; isFirstRound || !suspects.empty(); isFirstRound = false) {
    if (!isFirstRound)
      whileSafe([] { sched_yield(); });
    std::vector<const Thread *> remaining;
    atSafepoint([&] {
      forEachThread([&](Thread &thread) {
        if ((isFirstRound || std::ranges::count(suspects, &thread)) && isAccessing(thread))
          remaining.push_back(&thread);
      });
    });
    suspects = std::move(remaining);
  }
}

} // namespace

JAOT_NATIVES(className, native<closeScope>("closeScope0"));

} // namespace jaot
