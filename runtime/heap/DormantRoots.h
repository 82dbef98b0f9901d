// What unmounted continuations point at, in a full collection. It cannot move, but it is live only if the
// Continuation is; so instead of pinning it, we keep its blocks from being evacuated.
#pragma once

#include "runtime/heap/Tracer.h"
#include "runtime/threads/DormantStacks.h"

#include <vector>

namespace jaot::gc {

class DormantRoots {
public:
  /// Comes after the sparse blocks are chosen, and while the last collection's object starts are known.
  void gather();
  /// Visits the targets of the stacks whose continuations have been reached since. False if there are none.
  bool visitReached(Trace &trace);
  void discardUnreached();

private:
  struct Entry {
    DormantStack stack;
    size_t firstTarget;
    size_t endTarget;
  };

  std::vector<Entry> unreached;
  std::vector<Ref> targets;
  unsigned rounds = 0;
};

} // namespace jaot::gc
