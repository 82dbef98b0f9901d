// The stacks that visitThreadRoots leaves out of a full collection: those of unmounted continuations, which
// can run again only if their Continuation is reachable. All that such a stack points at is old.
#pragma once

#include "runtime/heap/Object.h"
#include "runtime/support/FunctionRef.h"

namespace jaot {

struct ContinuationStack;

class DormantStack {
public:
  explicit DormantStack(ContinuationStack &stack) : stack(&stack) {}

  Object &continuation() const;
  /// As ThreadRootVisitor::conservative. The continuation is among what these ranges point at.
  void visit(FunctionRef<void(const void *begin, const void *end)> conservative) const;
  /// For one whose continuation has died.
  void discard() const;

private:
  ContinuationStack *stack;
};

/// The world is stopped.
void forEachDormantStack(FunctionRef<void(DormantStack)> visit);

} // namespace jaot
