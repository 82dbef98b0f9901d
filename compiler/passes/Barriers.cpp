// The card mark after each store of a reference; heap/Layout.h has the rules.
#include "compiler/frontend/Builder.h"
#include "compiler/passes/Facts.h"
#include "compiler/passes/Passes.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace jaot::ir {
namespace {

struct ReferenceStore {
  Value *address = nullptr;
  Value *value = nullptr;
};

ReferenceStore referenceStoreOf(Instruction &instruction) {
  ReferenceStore found;
  if (auto *store = dyn_cast<StoreInst>(&instruction))
    found = {store->getPointerOperand(), store->getValueOperand()};
  else if (auto *exchange = dyn_cast<AtomicCmpXchgInst>(&instruction))
    found = {exchange->getPointerOperand(), exchange->getNewValOperand()};
  else if (auto *update = dyn_cast<AtomicRMWInst>(&instruction))
    found = {update->getPointerOperand(), update->getValOperand()};
  return found.value && isNarrow(found.value) && isReference(found.address) ? found : ReferenceStore();
}

/// The object allocated last, if no safepoint has come since, as all ways into the block agree.
Value *newestOnEntry(BasicBlock &block, const DenseMap<BasicBlock *, Value *> &newestOnExit) {
  if (block.isLandingPad() || pred_empty(&block))
    return nullptr;
  Value *newest = newestOnExit.lookup(*pred_begin(&block));
  return all_of(predecessors(&block), [&](BasicBlock *from) { return newestOnExit.lookup(from) == newest; })
             ? newest
             : nullptr;
}

/// One cache line of cards covers 32 kB, so threads that wrote to it blindly would fight over unrelated
/// objects.
void markCard(Unit &unit, Instruction &store, Value *address, Tier tier) {
  Builder builder(unit);
  builder.SetInsertPoint(store.getNextNode());
  Value *index = builder.CreateLShr(builder.CreatePtrToInt(address, builder.getInt64Ty()), layout::cardShift);
  Value *card = builder.CreatePtrAdd(
      builder.CreateIntToPtr(builder.getInt64(layout::cardTable), unit.pointerType), index);
  Value *dirty = builder.getInt32(layout::dirtyCard);
  MDNode *tag = unit.aliasTag("card", false);
  if (tier == Tier::Optimized && !store.getFunction()->hasOptSize()) {
    LoadInst *state = builder.CreateLoad(builder.getInt8Ty(), card);
    Value *isClean = builder.CreateICmpNE(state, builder.getInt8(layout::dirtyCard));
    builder.SetInsertPoint(SplitBlockAndInsertIfThen(isClean, builder.GetInsertPoint(), false,
                                                     MDBuilder(unit.context).createUnlikelyBranchWeights()));
  }
  builder.store(dirty, card, Type::Byte, tag);
}

} // namespace

void insertBarriers(Unit &unit, Function &function, Tier tier) {
  DenseMap<BasicBlock *, Value *> newestOnExit;
  SmallVector<std::pair<Instruction *, Value *>> marks;
  for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function)) {
    Value *newest = newestOnEntry(*block, newestOnExit);
    for (Instruction &instruction : make_early_inc_range(*block)) {
      if (auto *call = dyn_cast<CallBase>(&instruction); call && !call->hasFnAttr(Attribute::WillReturn)) {
        std::optional<Marker> marker = unit.markerOf(call);
        newest = marker == Marker::NewInstance || marker == Marker::NewArray ? call : nullptr;
      }
      auto [address, value] = referenceStoreOf(instruction);
      if (!address || unit.isNullOrInSnapshot(value) || baseOf(address) == newest)
        continue;
      marks.emplace_back(&instruction, address);
    }
    newestOnExit[block] = newest;
  }
  for (auto [store, address] : reverse(marks))
    markCard(unit, *store, address, tier);
}

} // namespace jaot::ir
