// The inline fast paths that threads/Thread.h describes: allocation and locking. And the header's fields.
#include "compiler/frontend/Expansion.h"
#include "compiler/passes/Passes.h"
#include "compiler/passes/Temperature.h"
#include "runtime/heap/Space.h"
#include "runtime/threads/Thread.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/InlineAsm.h>

namespace jaot::ir {
namespace {

/// Starts a rare path that calls the runtime and is done.
BasicBlock *slowPath(Expansion &builder, Entry entry, ArrayRef<Value *> arguments) {
  IRBuilderBase::InsertPointGuard guard(builder);
  BasicBlock *slow = BasicBlock::Create(builder.getContext(), "", builder.GetInsertBlock()->getParent());
  builder.SetInsertPoint(slow);
  builder.yield(builder.call(entry, arguments));
  return slow;
}

/// A field of the thread that is written and soon read again. Processors pass such a value straight from the
/// store to the load, which is several times quicker, but not if its address has a segment.
Value *busyThreadField(Builder &builder, size_t offset) {
  LoadInst *thread =
      builder.CreateLoad(builder.unit.pointerType, builder.threadField(offsetof(Thread, self)));
  thread->setMetadata(LLVMContext::MD_tbaa, builder.unit.aliasTag("thread", false));
  return builder.offsetBy(thread, static_cast<int64_t>(offset));
}

/// To LLVM the header overlaps every field, so its stores stay ahead of whichever one publishes the object.
void storeHeader(Builder &builder, Value *object, size_t offset, Value *word) {
  builder.store(word, builder.offsetBy(object, static_cast<int64_t>(offset)), Type::Int,
                builder.unit.wholeHeapTag());
}

/// It most often follows the present one, and is zeroed far sooner once it is in the second-level cache.
void prefetchNextBuffer(Builder &builder, Value *object) {
  Value *forReading = builder.getInt32(0);
  Value *secondLevel = builder.getInt32(2);
  Value *asData = builder.getInt32(1);
  builder
      .CreateIntrinsic(
          Intrinsic::prefetch, object->getType(),
          {builder.CreatePtrAdd(object, builder.getInt64(gc::blockSize)), forReading, secondLevel, asData})
      ->setMetadata(LLVMContext::MD_tbaa, builder.unit.aliasTag("prefetch", false));
}

Value *allocate(Expansion &builder, Value *size, BasicBlock *slow) {
  auto tagged = [&](Instruction *access, StringRef field) {
    access->setMetadata(LLVMContext::MD_tbaa, builder.unit.aliasTag(field, false));
    return access;
  };
  PointerType *type = builder.unit.referenceType;
  Value *topField = busyThreadField(builder, offsetof(Thread, allocationTop));
  Value *object = tagged(builder.CreateLoad(type, topField), "allocation top");
  Value *top = builder.CreatePtrAdd(object, size);
  // Volatile, so that it is compared straight from memory and takes no register.
  Value *end = tagged(builder.CreateLoad(type, builder.threadField(offsetof(Thread, allocationEnd)), true),
                      "allocation end");
  builder.leaveRarelyIf(builder.CreateICmpUGT(top, end), slow);
  tagged(builder.CreateStore(top, topField), "allocation top");
  prefetchNextBuffer(builder, object);
  storeHeader(builder, object, layout::classOffset, builder.argument(0));
  return object;
}

Value *allocateInstance(Expansion &builder) {
  Value *size = builder.CreateZExt(builder.argument(1), builder.getInt64Ty());
  return allocate(builder, size, slowPath(builder, Entry::RefillForInstance, builder.argument(0)));
}

Value *allocateArray(Expansion &builder) {
  Value *length = builder.argument(1);
  Value *shift = builder.CreateZExt(builder.argument(2), builder.getInt64Ty());
  Value *dataOffset =
      builder.CreateSelect(builder.CreateICmpEQ(shift, builder.getInt64(sizeShiftOf(Type::Long))),
                           builder.getInt64(layout::arrayDataOffset(Type::Long)),
                           builder.getInt64(layout::arrayDataOffset(Type::Int)));
  Value *size = builder.CreateAdd(builder.CreateShl(builder.CreateZExt(length, builder.getInt64Ty()), shift),
                                  dataOffset);
  size = builder.CreateAnd(builder.CreateAdd(size, builder.getInt64(layout::objectAlignment - 1)),
                           ~(layout::objectAlignment - 1));
  Value *array =
      allocate(builder, size, slowPath(builder, Entry::RefillForArray, {builder.argument(0), length}));
  storeHeader(builder, array, layout::arrayLengthOffset, length);
  return array;
}

void swapLockBits(Expansion &builder, uint32_t from, uint32_t to, BasicBlock *slow) {
  Value *address = builder.offsetBy(builder.argument(0), layout::statusOffset);
  Value *status = builder.load(address, Type::Int, nullptr, AtomicOrdering::Monotonic);
  builder.leaveRarelyIf(
      builder.CreateICmpNE(builder.CreateAnd(status, layout::lockMask), builder.getInt32(from)), slow);
  constexpr auto order = AtomicOrdering::SequentiallyConsistent;
  Value *outcome =
      builder.CreateAtomicCmpXchg(address, status, builder.CreateXor(status, from ^ to), {}, order, order);
  builder.leaveRarelyIf(builder.CreateNot(builder.CreateExtractValue(outcome, 1)), slow);
}

void enterMonitor(Expansion &builder) {
  BasicBlock *slow = slowPath(builder, Entry::EnterMonitor, builder.argument(0));
  Value *topField = busyThreadField(builder, offsetof(Thread, lockStackTop));
  Value *top = builder.CreateLoad(builder.unit.pointerType, topField);
  Value *end =
      builder.CreateLoad(builder.unit.pointerType, builder.threadField(offsetof(Thread, lockStackEnd)));
  builder.leaveRarelyIf(builder.CreateICmpEQ(top, end), slow);
  swapLockBits(builder, layout::unlocked, layout::fastLocked, slow);
  builder.CreateStore(builder.argument(0), top);
  builder.CreateStore(builder.offsetBy(top, sizeof(uintptr_t)), topField);
}

void exitMonitor(Expansion &builder) {
  BasicBlock *slow = slowPath(builder, Entry::ExitMonitor, builder.argument(0));
  Value *topField = busyThreadField(builder, offsetof(Thread, lockStackTop));
  Value *last =
      builder.offsetBy(builder.CreateLoad(builder.unit.pointerType, topField), -int64_t{sizeof(uintptr_t)});
  builder.leaveRarelyIf(
      builder.CreateICmpNE(builder.CreateLoad(builder.unit.referenceType, last), builder.argument(0)), slow);
  swapLockBits(builder, layout::fastLocked, layout::unlocked, slow);
  builder.CreateStore(last, topField);
}

void checkInitialized(Expansion &builder) {
  Value *isReady = builder.isInitialized(builder.argument(0));
  builder.leaveRarelyIf(builder.CreateNot(isReady),
                        slowPath(builder, Entry::InitializeClass, builder.argument(0)));
}

/// The locks and unlocks that run without an exception. Half of all unlocks are in handlers.
DenseSet<const CallBase *> findUsualLocks(const Unit &unit, Function &function) {
  df_iterator_default_set<BasicBlock *> seen;
  for (BasicBlock &block : function)
    if (block.isLandingPad())
      seen.insert(&block);
  DenseSet<const CallBase *> usual;
  for (BasicBlock *block : depth_first_ext(&function, seen))
    for (Instruction &instruction : *block)
      if (is_contained({Marker::EnterMonitor, Marker::ExitMonitor}, unit.markerOf(&instruction)))
        usual.insert(cast<CallBase>(&instruction));
  return usual;
}

/// The markers that need no branch. Returns whether this was one.
bool lowerInPlace(Unit &unit, CallBase &call, Marker marker, bool isCompact, bool isUsualLock) {
  Builder builder(unit);
  builder.SetInsertPoint(&call);
  Value *first = call.getArgOperand(0);
  auto callStub = [&](Entry entry, bool isWanted) {
    if (isWanted)
      redirectCall(call, unit.entry(entry), SmallVector<Value *>(call.args()));
    return isWanted;
  };
  switch (marker) {
  case Marker::ClassOf:
  case Marker::Length: {
    size_t offset = marker == Marker::ClassOf ? layout::classOffset : layout::arrayLengthOffset;
    LoadInst *word =
        builder.CreateLoad(builder.getInt32Ty(), builder.offsetBy(first, static_cast<int64_t>(offset)));
    word->setMetadata(LLVMContext::MD_tbaa, unit.aliasTag("header"));
    replaceCall(call, word);
    return true;
  }
  case Marker::Publish:
    // x86 keeps stores in order, so this only has to hold back LLVM.
    builder.CreateCall(InlineAsm::get(FunctionType::get(builder.getVoidTy(), false), "", "~{memory}", true))
        ->setMetadata(LLVMContext::MD_tbaa, unit.wholeHeapTag());
    replaceCall(call, nullptr);
    return true;
  case Marker::KeepAlive:
    builder.CreateCall(InlineAsm::get(call.getFunctionType(), "", "r", true), first);
    replaceCall(call, nullptr);
    return true;
  case Marker::NewInstance: return callStub(Entry::NewInstance, isCompact);
  case Marker::NewArray: return callStub(Entry::NewArray, isCompact);
  case Marker::EnterMonitor: return callStub(Entry::EnterMonitor, !isUsualLock);
  case Marker::ExitMonitor: return callStub(Entry::ExitMonitor, !isUsualLock);
  default: return false;
  }
}

} // namespace

void lowerObjects(Unit &unit, Function &function, Tier tier) {
  CompactCalls compact(CompactCalls::Allocations, function, tier);
  auto usualLocks = tier == Tier::Quick ? DenseSet<const CallBase *>() : findUsualLocks(unit, function);
  for (CallBase *call : callsLastFirst(function)) {
    std::optional<Marker> marker = unit.markerOf(call);
    if (!marker || lowerInPlace(unit, *call, *marker, compact.contains(call), usualLocks.contains(call)))
      continue;
    Expansion builder(unit, *call);
    Value *result = nullptr;
    switch (*marker) {
    case Marker::NewInstance: result = allocateInstance(builder); break;
    case Marker::NewArray: result = allocateArray(builder); break;
    case Marker::EnterMonitor: enterMonitor(builder); break;
    case Marker::ExitMonitor: exitMonitor(builder); break;
    case Marker::Initialize: checkInitialized(builder); break;
    default: llvm_unreachable("lowered with the types");
    }
    builder.finish(result);
  }
}

} // namespace jaot::ir
