#include "runtime/heap/DormantRoots.h"

#include "runtime/heap/Pinning.h"

namespace jaot::gc {

namespace {

/// A chain of stacks, each holding the next, takes a round for each link. After this many we keep them all.
constexpr unsigned mostRounds = 100;

} // namespace

void DormantRoots::gather() {
  forEachDormantStack([&](DormantStack stack) {
    size_t first = targets.size();
    stack.visit([&](const void *begin, const void *end) {
      forEachOldTarget(begin, end, [&](Object &object) {
        if (BlockKind &kind = kindAt(addressOf(&object)); kind == BlockKind::Sparse)
          kind = BlockKind::Old;
        targets.push_back(Ref::to(&object));
      });
    });
    unreached.push_back({stack, first, targets.size()});
  });
}

bool DormantRoots::visitReached(Trace &trace) {
  bool keepsAll = ++rounds > mostRounds;
  size_t visited = std::erase_if(unreached, [&](const Entry &entry) {
    if (Ref continuation = Ref::to(&entry.stack.continuation()); !keepsAll && !trace.survives(continuation))
      return false;
    for (size_t index = entry.firstTarget; index < entry.endTarget; ++index)
      trace.visitRoot(targets[index]);
    return true;
  });
  return visited > 0;
}

void DormantRoots::discardUnreached() {
  for (const Entry &entry : unreached)
    entry.stack.discard();
}

} // namespace jaot::gc
