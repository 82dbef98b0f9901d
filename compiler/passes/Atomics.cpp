// A locked instruction costs some twenty cycles and drains the store buffer. These go without where no other
// thread could tell.
#include "compiler/frontend/Builder.h"
#include "compiler/passes/Passes.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

namespace jaot::ir {
namespace {

constexpr unsigned maxInstructionsBetween = 40;
constexpr int64_t maxFieldOffset = 4096;

bool isVolatileStore(const Instruction &instruction) {
  const auto *store = dyn_cast<StoreInst>(&instruction);
  return store && store->getOrdering() == AtomicOrdering::SequentiallyConsistent;
}

bool isLocked(const Instruction &instruction) {
  return isVolatileStore(instruction) || isa<AtomicCmpXchgInst, AtomicRMWInst>(instruction);
}

/// On x86 a volatile store needs its fence only before the next volatile load, so a later fence serves both.
bool isFencedLater(const Instruction &store) {
  const Instruction *next = store.getNextNode();
  for (unsigned step = 0; step < maxInstructionsBetween && next; ++step, next = next->getNextNode()) {
    if (isLocked(*next))
      return true;
    const auto *load = dyn_cast<LoadInst>(next);
    if (isa<CallBase>(next) || (load && !load->isUnordered()))
      return false;
  }
  return false;
}

/// Unsafe also reaches memory that other processes share, but not for references, nor at a field's offset.
bool isInHeap(const Instruction &access) {
  const Value *address = access.getOperand(isa<StoreInst>(access) ? 1 : 0);
  if (isNarrow(access.getOperand(isa<StoreInst>(access) ? 0 : 1)))
    return true;
  APInt offset(64, 0);
  const Value *base = address->stripAndAccumulateConstantOffsets(access.getDataLayout(), offset, true);
  return isReference(address) && !isa<GetElementPtrInst, IntToPtrInst>(base) &&
         (isa<GlobalVariable>(base) || (offset.sgt(0) && offset.slt(maxFieldOffset)));
}

/// No safepoint lies between the test and the access; see jaotIsAlone.
void unlockWhileAlone(Unit &unit, Instruction &locked) {
  Builder builder(unit);
  builder.SetInsertPoint(&locked);
  Value *isAlone =
      builder.CreateIsNotNull(builder.CreateLoad(builder.getInt8Ty(), unit.stub("jaotIsAlone"), true));
  Instruction *aloneEnd = nullptr;
  Instruction *sharedEnd = nullptr;
  SplitBlockAndInsertIfThenElse(isAlone, locked.getIterator(), &aloneEnd, &sharedEnd);
  BasicBlock *rest = locked.getParent();
  Instruction *plain = locked.clone();
  plain->insertBefore(aloneEnd->getIterator());
  locked.moveBefore(sharedEnd->getIterator());

  // A field at a time, as the code generator cannot keep a pair's flag in the processor's.
  auto merge = [&](Instruction &value, Value *other) {
    PHINode *merged = PHINode::Create(value.getType(), 2, "", rest->begin());
    value.replaceAllUsesWith(merged);
    merged->addIncoming(&value, sharedEnd->getParent());
    merged->addIncoming(other, aloneEnd->getParent());
  };
  if (auto *exchange = dyn_cast<AtomicCmpXchgInst>(plain)) {
    for (User *user : SmallVector<User *>(locked.users())) {
      auto *part = cast<ExtractValueInst>(user);
      part->moveBefore(sharedEnd->getIterator());
      merge(*part, ExtractValueInst::Create(plain, part->getIndices(), "", aloneEnd->getIterator()));
    }
    lowerAtomicCmpXchgInst(exchange);
  } else if (auto *update = dyn_cast<AtomicRMWInst>(plain)) {
    merge(locked, plain);
    lowerAtomicRMWInst(update);
  } else {
    cast<StoreInst>(plain)->setOrdering(AtomicOrdering::Release);
  }
}

} // namespace

void relaxAtomics(Unit &unit, Function &function) {
  SmallVector<Instruction *> locked;
  for (Instruction &instruction : instructions(function)) {
    if (isVolatileStore(instruction) && isFencedLater(instruction))
      cast<StoreInst>(instruction).setOrdering(AtomicOrdering::Release);
    else if (isLocked(instruction) && isInHeap(instruction) &&
             (!isa<AtomicCmpXchgInst>(instruction) || all_of(instruction.users(), IsaPred<ExtractValueInst>)))
      locked.push_back(&instruction);
  }
  for (Instruction *instruction : reverse(locked))
    unlockWhileAlone(unit, *instruction);
}

} // namespace jaot::ir
