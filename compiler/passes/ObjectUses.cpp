#include "compiler/passes/ObjectUses.h"

#include "compiler/frontend/Expansion.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace jaot::ir {
namespace {

constexpr size_t maxFields = 64;

} // namespace

bool ObjectUses::isCandidate(const Unit &unit, const Value &value) {
  std::optional<Marker> marker = unit.markerOf(&value);
  if (marker != Marker::NewArray)
    return marker == Marker::NewInstance;
  auto *length = dyn_cast<ConstantInt>(cast<CallBase>(value).getArgOperand(1));
  return length && length->getZExtValue() <= maxFields;
}

ObjectUses::ObjectUses(Unit &unit, CallBase &allocation) : unit(unit), allocation(allocation) {
  collect(allocation, 0);
}

void ObjectUses::collect(Instruction &pointer, std::optional<int64_t> offset) {
  for (Use &use : pointer.uses()) {
    auto *user = cast<Instruction>(use.getUser());
    auto *address = dyn_cast<GetElementPtrInst>(user);
    APInt step(64, 0);
    if (address && offset && address->accumulateConstantOffset(user->getDataLayout(), step)) {
      derived.push_back(user);
      collect(*user, *offset + step.getSExtValue());
    } else if (isa<AddrSpaceCastInst>(user)) {
      derived.push_back(user);
      collect(*user, std::nullopt);
    } else if (offset && (isa<LoadInst>(user) || (isa<StoreInst>(user) && use.getOperandNo() == 1))) {
      FieldUses &field = fields[*offset];
      hasMixedTypes |= field.type && field.type != getLoadStoreType(user);
      field.type = getLoadStoreType(user);
      field.accesses.push_back(user);
    } else if (&pointer != &allocation || !addAnswer(*user)) {
      escapes.push_back(&use);
    }
  }
}

bool ObjectUses::addAnswer(Instruction &user) {
  if (auto *compare = dyn_cast<ICmpInst>(&user)) {
    // Until it escapes, no other value can be this object.
    if (!compare->isEquality() || stripNarrowing(user.getOperand(0)) == stripNarrowing(user.getOperand(1)))
      return false;
    answered.emplace_back(&user,
                          ConstantInt::getBool(unit.context, compare->getPredicate() == CmpInst::ICMP_NE));
    return true;
  }
  std::optional<Marker> marker = unit.markerOf(&user);
  if (marker == Marker::ClassOf || marker == Marker::Length) {
    answered.emplace_back(&user, allocation.getArgOperand(marker == Marker::Length ? 1 : 0));
    return true;
  }
  bool locks = marker == Marker::EnterMonitor || marker == Marker::ExitMonitor;
  if (!locks && marker != Marker::Publish && marker != Marker::KeepAlive)
    return false;
  isLocked |= locks;
  isPublished |= marker == Marker::Publish;
  answered.emplace_back(&user, nullptr);
  return true;
}

bool ObjectUses::hasPlainFields() const {
  bool isArray = unit.markerOf(&allocation) == Marker::NewArray;
  auto end = static_cast<int64_t>(isArray ? layout::arrayDataOffset(Type::Byte) : layout::headerSize);
  for (const auto &[offset, field] : fields) {
    if (offset < end)
      return false;
    end = offset + static_cast<int64_t>(allocation.getDataLayout().getTypeStoreSize(field.type));
  }
  return !hasMixedTypes && fields.size() <= maxFields;
}

void ObjectUses::makeVariables(std::vector<AllocaInst *> &variables) {
  Builder builder(unit);
  builder.SetInsertPoint(&allocation);
  for (auto &[offset, field] : fields) {
    field.variable = variables.emplace_back(builder.frameSlots(field.type));
    builder.CreateStore(Constant::getNullValue(field.type), field.variable);
  }
}

/// With the object gone, what it held must stay reachable in its place.
void ObjectUses::keepFieldsAlive(Instruction &before) {
  Builder builder(unit);
  builder.SetInsertPoint(&before);
  for (auto &[offset, field] : fields)
    if (field.type == unit.narrowType)
      builder.call(Marker::KeepAlive,
                   builder.widen(builder.CreateLoad(field.type, field.variable), Type::Reference));
}

void ObjectUses::rewrite(function_ref<bool(Instruction &)> isVirtual) {
  for (auto &[offset, field] : fields) {
    for (Instruction *access : field.accesses) {
      if (!isVirtual(*access))
        continue;
      IRBuilder<> builder(access);
      if (auto *store = dyn_cast<StoreInst>(access))
        builder.CreateStore(store->getValueOperand(), field.variable);
      else
        access->replaceAllUsesWith(builder.CreateLoad(access->getType(), field.variable));
      access->eraseFromParent();
    }
  }
  for (auto [user, result] : answered) {
    if (!isVirtual(*user))
      continue;
    if (unit.asMarker(user, Marker::KeepAlive))
      keepFieldsAlive(*user);
    if (auto *call = dyn_cast<CallBase>(user)) {
      replaceCall(*call, result);
    } else {
      user->replaceAllUsesWith(result);
      user->eraseFromParent();
    }
  }
}

void ObjectUses::eraseAllocation() {
  for (Instruction *pointer : reverse(derived))
    pointer->eraseFromParent();
  replaceCall(allocation, nullptr);
}

void finishReplacement(Function &function, std::vector<AllocaInst *> &variables) {
  EliminateUnreachableBlocks(function);
  DominatorTree dominators(function);
  PromoteMemToReg(std::exchange(variables, {}), dominators);
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    if (isa<AddrSpaceCastInst>(instruction) &&
        stripNarrowing(&instruction)->getType() == instruction.getType()) {
      instruction.replaceAllUsesWith(stripNarrowing(&instruction));
      instruction.eraseFromParent();
    }
  }
}

} // namespace jaot::ir
