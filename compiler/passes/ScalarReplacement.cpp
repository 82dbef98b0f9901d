// Escape analysis. An object whose every use is an access at a constant offset becomes one variable per
// field. Replacing it frees the objects that it held, so this repeats until nothing changes.
#include "compiler/passes/ObjectUses.h"
#include "compiler/passes/Passes.h"

namespace jaot::ir {

bool replaceScalars(Unit &unit, Function &function) {
  for (bool changedBefore = false;; changedBefore = true) {
    SmallVector<CallBase *, 0> allocations = callsLastFirst(function);
    erase_if(allocations, [&](CallBase *call) { return !ObjectUses::isCandidate(unit, *call); });

    std::vector<AllocaInst *> variables;
    bool changed = false;
    for (CallBase *allocation : allocations) {
      ObjectUses uses(unit, *allocation);
      if (!uses.escapes.empty() || !uses.hasPlainFields())
        continue;
      uses.makeVariables(variables);
      uses.rewrite([](Instruction &) { return true; });
      uses.eraseAllocation();
      changed = true;
    }
    if (!changed)
      return changedBefore;
    finishReplacement(function, variables);
  }
}

} // namespace jaot::ir
