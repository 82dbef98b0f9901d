// Escape analysis. An object whose every use is an access at a constant offset becomes one variable per
// field. Replacing it frees the objects that it held, so this repeats until nothing changes.
#include "compiler/passes/ObjectUses.h"
#include "compiler/passes/Passes.h"

#include <llvm/ADT/MapVector.h>

namespace jaot::ir {
namespace {

/// Objects may hold each other in fields that nothing reads any more. Without those stores, none escapes.
bool dropUnreadLinks(Unit &unit, ArrayRef<CallBase *> allocations) {
  DenseMap<const Instruction *, CallBase *> holderOfUnread;
  MapVector<CallBase *, SmallVector<Use *>> links;
  for (CallBase *allocation : allocations) {
    ObjectUses uses(unit, *allocation);
    // What a kept object holds must live as long.
    if (!uses.hasPlainFields() ||
        any_of(allocation->users(), [&](User *user) { return unit.asMarker(user, Marker::KeepAlive); }))
      continue;
    links[allocation].assign(uses.escapes.begin(), uses.escapes.end());
    for (const auto &[offset, field] : uses.fields)
      if (all_of(field.accesses, IsaPred<StoreInst>))
        for (Instruction *store : field.accesses)
          holderOfUnread[store] = allocation;
  }

  auto isSeen = [&](Use *use) {
    return !links.contains(holderOfUnread.lookup(cast<Instruction>(use->getUser())));
  };
  for (size_t before = 0; std::exchange(before, links.size()) != links.size();) {
    DenseSet<CallBase *> escaping;
    for (const auto &[allocation, uses] : links)
      if (any_of(uses, isSeen))
        escaping.insert(allocation);
    links.remove_if([&](const auto &entry) { return escaping.contains(entry.first); });
  }

  SmallVector<Instruction *> stores;
  for (const auto &[allocation, uses] : links)
    for (Use *use : uses)
      stores.push_back(cast<Instruction>(use->getUser()));
  for (Instruction *store : stores)
    store->eraseFromParent();
  return !stores.empty();
}

} // namespace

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
    if (!changed && !dropUnreadLinks(unit, allocations))
      return changedBefore;
    finishReplacement(function, variables);
  }
}

} // namespace jaot::ir
