// The card mark after each store of a reference; heap/Layout.h has the rules.
#include "compiler/frontend/Builder.h"
#include "compiler/passes/Facts.h"
#include "compiler/passes/Passes.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/IntrinsicInst.h>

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

} // namespace

void insertBarriers(Unit &unit, Function &function) {
  DenseMap<BasicBlock *, Value *> newestOnExit;
  Builder builder(unit);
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
      builder.SetInsertPoint(instruction.getNextNode());
      Value *card =
          builder.CreateLShr(builder.CreatePtrToInt(address, builder.getInt64Ty()), layout::cardShift);
      Value *table = builder.CreateIntToPtr(builder.getInt64(layout::cardTable), unit.pointerType);
      builder.store(builder.getInt32(layout::dirtyCard), builder.CreatePtrAdd(table, card), Type::Byte,
                    unit.aliasTag("card", false));
    }
    newestOnExit[block] = newest;
  }
}

} // namespace jaot::ir
