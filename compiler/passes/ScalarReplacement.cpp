// Escape analysis. An object whose every use is an access at a constant offset becomes one variable per
// field. Replacing it frees the objects that it held, so this repeats until nothing changes.
#include "compiler/frontend/Expansion.h"
#include "compiler/passes/Passes.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace jaot::ir {
namespace {

constexpr size_t maxFields = 64;

bool isAllocation(const Unit &unit, const Value *value) {
  std::optional<Marker> marker = unit.markerOf(value);
  return marker == Marker::NewInstance || marker == Marker::NewArray;
}

class Candidate {
public:
  Candidate(Unit &unit, CallBase &allocation) : unit(unit), allocation(allocation) {}

  bool staysLocal() { return collect(allocation, 0) && fieldsAreDisjoint(); }

  void replace(std::vector<AllocaInst *> &variables) {
    Builder builder(unit);
    builder.SetInsertPoint(&allocation);
    for (auto &[offset, field] : fields) {
      AllocaInst *variable = variables.emplace_back(builder.frameSlots(field.type));
      builder.CreateStore(Constant::getNullValue(field.type), variable);
      for (Instruction *access : field.accesses)
        redirect(*access, *variable);
    }
    for (auto [user, result] : answered) {
      if (auto *call = dyn_cast<CallBase>(user)) {
        replaceCall(*call, result);
      } else {
        user->replaceAllUsesWith(result);
        user->eraseFromParent();
      }
    }
    for (Instruction *derived : reverse(derivedPointers))
      derived->eraseFromParent();
    replaceCall(allocation, nullptr);
  }

private:
  struct FieldUses {
    llvm::Type *type = nullptr;
    SmallVector<Instruction *, 4> accesses;
  };

  static void redirect(Instruction &access, AllocaInst &variable) {
    IRBuilder<> builder(&access);
    if (auto *store = dyn_cast<StoreInst>(&access))
      builder.CreateStore(store->getValueOperand(), &variable);
    else
      access.replaceAllUsesWith(builder.CreateLoad(access.getType(), &variable));
    access.eraseFromParent();
  }

  bool addAccess(Instruction &access, int64_t offset) {
    FieldUses &field = fields[offset];
    llvm::Type *type = getLoadStoreType(&access);
    if (field.type && field.type != type)
      return false;
    field.type = type;
    field.accesses.push_back(&access);
    bool isArray = unit.markerOf(&allocation) == Marker::NewArray;
    return fields.size() <= maxFields &&
           offset >= static_cast<int64_t>(isArray ? layout::arrayDataOffset(Type::Byte) : layout::headerSize);
  }

  bool addMarker(Instruction &user) {
    switch (unit.markerOf(&user).value_or(Marker::Initialize)) {
    case Marker::Publish:
    case Marker::KeepAlive:
    case Marker::EnterMonitor:
    case Marker::ExitMonitor: answered.emplace_back(&user, nullptr); return true;
    case Marker::ClassOf: answered.emplace_back(&user, allocation.getArgOperand(0)); return true;
    case Marker::Length: answered.emplace_back(&user, allocation.getArgOperand(1)); return true;
    default: return false;
    }
  }

  bool collect(Instruction &pointer, int64_t offset) {
    for (Use &use : pointer.uses()) {
      auto *user = cast<Instruction>(use.getUser());
      bool isLocal = false;
      if (auto *derived = dyn_cast<GetElementPtrInst>(user)) {
        APInt step(64, 0);
        derivedPointers.push_back(derived);
        isLocal = derived->accumulateConstantOffset(user->getDataLayout(), step) &&
                  collect(*derived, offset + step.getSExtValue());
      } else if (isa<LoadInst>(user) || (isa<StoreInst>(user) && use.getOperandNo() == 1)) {
        isLocal = addAccess(*user, offset);
      } else if (isa<AddrSpaceCastInst>(user) && user->use_empty()) {
        derivedPointers.push_back(user);
        isLocal = true;
      } else if (auto *compare = dyn_cast<ICmpInst>(user)) {
        // Nothing else can be this object, as it is stored nowhere.
        isLocal =
            &pointer == &allocation && compare->isEquality() && user->getOperand(0) != user->getOperand(1);
        answered.emplace_back(
            user, ConstantInt::getBool(unit.context, compare->getPredicate() == CmpInst::ICMP_NE));
      } else {
        isLocal = &pointer == &allocation && addMarker(*user);
      }
      if (!isLocal)
        return false;
    }
    return true;
  }

  bool fieldsAreDisjoint() const {
    int64_t end = 0;
    for (const auto &[offset, field] : fields) {
      if (offset < end)
        return false;
      end = offset + static_cast<int64_t>(allocation.getDataLayout().getTypeStoreSize(field.type));
    }
    return true;
  }

  Unit &unit;
  CallBase &allocation;
  std::map<int64_t, FieldUses> fields;
  SmallVector<std::pair<Instruction *, Value *>> answered;
  SmallVector<Instruction *> derivedPointers;
};

/// An array whose size is unknown or large stays, since running out of memory can be observed.
bool isSmall(const Unit &unit, const CallBase &allocation) {
  auto *length = dyn_cast<ConstantInt>(allocation.getArgOperand(1));
  return unit.markerOf(&allocation) == Marker::NewInstance || (length && length->getZExtValue() <= maxFields);
}

void cancelNarrowing(Function &function) {
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    if (isa<AddrSpaceCastInst>(instruction) &&
        stripNarrowing(&instruction)->getType() == instruction.getType()) {
      instruction.replaceAllUsesWith(stripNarrowing(&instruction));
      instruction.eraseFromParent();
    }
  }
}

} // namespace

bool replaceScalars(Unit &unit, Function &function) {
  for (bool changedBefore = false;; changedBefore = true) {
    SmallVector<CallBase *> allocations;
    for (Instruction &instruction : instructions(function))
      if (isAllocation(unit, &instruction) && isSmall(unit, cast<CallBase>(instruction)))
        allocations.push_back(cast<CallBase>(&instruction));

    std::vector<AllocaInst *> variables;
    bool changed = false;
    for (CallBase *allocation : allocations) {
      if (Candidate candidate(unit, *allocation); candidate.staysLocal()) {
        candidate.replace(variables);
        changed = true;
      }
    }
    if (!changed)
      return changedBefore;
    EliminateUnreachableBlocks(function);
    DominatorTree dominators(function);
    PromoteMemToReg(variables, dominators);
    cancelNarrowing(function);
  }
}

void sinkAllocations(Unit &unit, Function &function) {
  // Moving one past a handler's edge would change who catches its OutOfMemoryError.
  bool hasHandlers = any_of(function, [](BasicBlock &block) { return block.isLandingPad(); });
  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  for (CallBase *allocation : callsLastFirst(function)) {
    if (!unit.asMarker(allocation, Marker::NewInstance) || isa<InvokeInst>(allocation))
      continue;
    // Addresses and narrowed copies travel with it.
    SmallVector<Instruction *> group{allocation};
    Instruction *first = nullptr;
    for (size_t index = 0; index < group.size(); ++index) {
      for (Use &use : group[index]->uses()) {
        auto *user = cast<Instruction>(use.getUser());
        auto *address = dyn_cast<GetElementPtrInst>(user);
        if (isa<AddrSpaceCastInst>(user) || (address && address->hasAllConstantIndices())) {
          group.push_back(user);
          continue;
        }
        if (auto *phi = dyn_cast<PHINode>(user))
          user = phi->getIncomingBlock(use)->getTerminator();
        first = first ? dominators.findNearestCommonDominator(first, user) : user;
      }
    }
    BasicBlock *home = allocation->getParent();
    if (!first || loops.getLoopFor(first->getParent()) != loops.getLoopFor(home) ||
        (hasHandlers && first->getParent() != home))
      continue;
    for (Instruction *member : group)
      member->moveBefore(first->getIterator());
  }
}

} // namespace jaot::ir
