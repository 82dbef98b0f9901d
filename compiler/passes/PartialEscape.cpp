// Partial escape analysis. An object stays in registers up to the first use that needs it in the heap, and is
// allocated and filled there. Paths with no such use allocate nothing, and on the others the filling stores
// come right after the allocation, where they need no barrier.
//
// Where a path on which it has escaped joins one on which it has not, and it is still to be used, the second
// path allocates it too. So an escape inside a loop allocates before the loop, and identity is kept.
#include "compiler/frontend/Builder.h"
#include "compiler/passes/ObjectUses.h"
#include "compiler/passes/Passes.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

namespace jaot::ir {
namespace {

constexpr size_t maxPlaces = 6;
constexpr size_t maxStoresPerPlace = 16;
constexpr size_t maxObjectsPerFunction = 60;

/// A phi uses its input at the end of the block that it comes from.
Instruction *placeOf(const Use &use) {
  auto *user = cast<Instruction>(use.getUser());
  auto *phi = dyn_cast<PHINode>(user);
  return phi ? phi->getIncomingBlock(use)->getTerminator() : user;
}

/// Whether an allocation just before this instruction can throw to the same handler as it does.
bool canShareHandler(Instruction &place) {
  auto *call = dyn_cast<CallBase>(&place);
  if (!call || call->doesNotThrow())
    return false;
  // The handler's inputs must exist by then, and the object that could not be allocated does not.
  auto *invoke = dyn_cast<InvokeInst>(call);
  return !invoke || none_of(invoke->getUnwindDest()->phis(), [&](PHINode &phi) {
    return isa<PointerType>(phi.getType()) &&
           isa<Instruction>(phi.getIncomingValueForBlock(invoke->getParent()));
  });
}

class PartialEscape {
public:
  PartialEscape(Unit &unit, CallBase &allocation, bool hasHandlers)
      : unit(unit), uses(unit, allocation), home(allocation.getParent()), hasHandlers(hasHandlers) {}

  bool run(std::vector<AllocaInst *> &variables) {
    if (uses.escapes.empty() || uses.isLocked || !uses.hasPlainFields() ||
        uses.fields.size() > maxStoresPerPlace)
      return false;
    isolatePhiInputs();
    findEscapedBlocks();
    if (firstEscapes.lookup(home) == &uses.allocation) // An invoke, whose result goes straight to a phi.
      return false;
    findLiveBlocks();
    if (!findPlaces() || !isWorthwhile())
      return false;
    transform(variables);
    return true;
  }

private:
  /// So that reaching a phi is an escape on that edge alone.
  void isolatePhiInputs() {
    for (Use *use : uses.escapes)
      if (auto *phi = dyn_cast<PHINode>(use->getUser()))
        if (auto *branch = dyn_cast<BranchInst>(placeOf(*use));
            branch && branch->isConditional() && branch->getSuccessor(0) != branch->getSuccessor(1))
          SplitCriticalEdge(branch->getParent(), phi->getParent());
  }

  void findEscapedBlocks() {
    for (Use *use : uses.escapes) {
      Instruction *place = placeOf(*use);
      Instruction *&first = firstEscapes[place->getParent()];
      if (!first || place->comesBefore(first))
        first = place;
    }
    SmallVector<BasicBlock *> pending(make_first_range(firstEscapes));
    while (!pending.empty())
      for (BasicBlock *next : successors(pending.pop_back_val()))
        if (next != home && escapedOnEntry.insert(next))
          pending.push_back(next);
  }

  void findLiveBlocks() {
    SmallVector<BasicBlock *> pending(make_first_range(firstEscapes));
    for (auto &[offset, field] : uses.fields)
      for (Instruction *access : field.accesses)
        pending.push_back(access->getParent());
    for (Instruction *user : make_first_range(uses.answered))
      pending.push_back(user->getParent());
    while (!pending.empty())
      if (BasicBlock *block = pending.pop_back_val(); block != home && liveOnEntry.insert(block).second)
        append_range(pending, predecessors(block));
  }

  bool hasEscapedOnExit(BasicBlock *block) const {
    return escapedOnEntry.contains(block) || firstEscapes.contains(block);
  }

  bool isVirtualAt(Instruction &instruction) const {
    Instruction *first = firstEscapes.lookup(instruction.getParent());
    return !escapedOnEntry.contains(instruction.getParent()) && (!first || instruction.comesBefore(first));
  }

  bool findPlaces() {
    for (auto [block, first] : firstEscapes)
      if (!escapedOnEntry.contains(block))
        places.push_back(first);
    for (BasicBlock *block : escapedOnEntry) {
      if (!liveOnEntry.contains(block))
        continue;
      for (BasicBlock *from : predecessors(block)) {
        if (hasEscapedOnExit(from))
          continue;
        if (!isa<BranchInst>(from->getTerminator()) || count(successors(from), block) > 1)
          return false;
        joiningEdges.emplace_back(from, block);
      }
    }
    if (places.size() + joiningEdges.size() > maxPlaces)
      return false;
    // The OutOfMemoryError must go to a handler that fits the new place, or a monitor could stay locked.
    return !hasHandlers ||
           (joiningEdges.empty() && all_of(places, [&](Instruction *place) {
              if (auto *invoke = dyn_cast<InvokeInst>(place))
                return canShareHandler(*place) && !liveOnEntry.contains(invoke->getUnwindDest());
              return canShareHandler(*place) ||
                     (place->getParent() == home && isa<CallInst>(uses.allocation));
            }));
  }

  /// Not if the object would only be allocated where it is now.
  bool isWorthwhile() const {
    Instruction *first = firstEscapes.lookup(home);
    if (!first)
      return true;
    return any_of(make_range(std::next(uses.allocation.getIterator()), first->getIterator()),
                  [](Instruction &between) { return isa<CallBase>(between) && !between.willReturn(); });
  }

  void materialize(Instruction *place, AllocaInst *pointer) {
    auto *object = CallInst::Create(uses.allocation.getCalledFunction(),
                                    SmallVector<Value *>(uses.allocation.args()), "", place->getIterator());
    object->setAttributes(uses.allocation.getAttributes());
    object->setDebugLoc(uses.allocation.getDebugLoc());
    if (auto *invoke = dyn_cast<InvokeInst>(place))
      unwindLike.emplace_back(object, invoke);
    Builder builder(unit);
    builder.SetInsertPoint(place);
    for (auto &[offset, field] : uses.fields) {
      StoreInst *sample = sampleStores.lookup(offset);
      if (!sample)
        continue;
      StoreInst *store = builder.CreateAlignedStore(builder.CreateLoad(field.type, field.variable),
                                                    builder.offsetBy(object, offset), sample->getAlign());
      store->copyMetadata(*sample, LLVMContext::MD_tbaa);
      if (field.type == unit.narrowType)
        store->setAtomic(AtomicOrdering::Unordered);
    }
    if (uses.isPublished)
      builder.call(Marker::Publish, object);
    builder.CreateStore(object, pointer);
  }

  /// What a value derived from the allocation is, derived anew from the real object.
  Value *rederive(Value *value, Instruction *before, AllocaInst *pointer) {
    if (value == &uses.allocation)
      return IRBuilder<>(before).CreateLoad(unit.referenceType, pointer);
    Instruction *copy = cast<Instruction>(value)->clone();
    copy->setOperand(0, rederive(copy->getOperand(0), before, pointer));
    copy->insertBefore(before->getIterator());
    return copy;
  }

  void transform(std::vector<AllocaInst *> &variables) {
    for (auto &[offset, field] : uses.fields)
      for (Instruction *access : field.accesses)
        if (isa<StoreInst>(access) && isVirtualAt(*access))
          sampleStores[offset] = cast<StoreInst>(access);

    uses.makeVariables(variables);
    Builder builder(unit);
    builder.SetInsertPoint(&uses.allocation);
    AllocaInst *pointer = variables.emplace_back(builder.frameSlots(unit.referenceType));
    for (auto [from, to] : joiningEdges)
      places.push_back((from->getSingleSuccessor() ? from : SplitEdge(from, to))->getTerminator());
    for (Instruction *place : places)
      materialize(place, pointer);
    uses.rewrite([&](Instruction &user) { return isVirtualAt(user); });

    SmallVector<Instruction *> all{&uses.allocation};
    all.append(uses.derived);
    DenseMap<std::pair<Value *, Instruction *>, Value *> copies; // A phi's inputs from one block must agree.
    for (Instruction *value : all) {
      for (Use &use : make_early_inc_range(value->uses())) {
        if (is_contained(uses.derived, use.getUser()))
          continue;
        Value *&copy = copies[{value, placeOf(use)}];
        if (!copy)
          copy = rederive(value, placeOf(use), pointer);
        use.set(copy);
      }
    }
    for (auto [object, neighbour] : unwindLike)
      giveHandler(*object, *neighbour);
    uses.eraseAllocation();
  }

  static void giveHandler(CallInst &object, InvokeInst &neighbour) {
    BasicBlock *pad = neighbour.getUnwindDest();
    BasicBlock *block = object.getParent();
    changeToInvokeAndSplitBasicBlock(&object, pad);
    for (PHINode &phi : pad->phis())
      phi.addIncoming(phi.getIncomingValueForBlock(neighbour.getParent()), block);
  }

  Unit &unit;
  ObjectUses uses;
  BasicBlock *home;
  bool hasHandlers;
  MapVector<BasicBlock *, Instruction *> firstEscapes;
  SetVector<BasicBlock *> escapedOnEntry;
  DenseSet<BasicBlock *> liveOnEntry;
  SmallVector<Instruction *> places;
  SmallVector<std::pair<BasicBlock *, BasicBlock *>> joiningEdges;
  DenseMap<int64_t, StoreInst *> sampleStores;
  SmallVector<std::pair<CallInst *, InvokeInst *>> unwindLike;
};

} // namespace

void delayAllocations(Unit &unit, Function &function) {
  bool hasHandlers = any_of(function, [](BasicBlock &block) { return block.isLandingPad(); });
  SmallVector<WeakVH> allocations;
  for (CallBase *call : callsLastFirst(function))
    if (ObjectUses::isCandidate(unit, *call) && allocations.size() < maxObjectsPerFunction)
      allocations.emplace_back(call);

  // An object is mostly made after those that it holds, and delaying it delays their escape.
  std::vector<AllocaInst *> variables;
  for (Value *allocation : allocations)
    if (allocation && PartialEscape(unit, *cast<CallBase>(allocation), hasHandlers).run(variables))
      finishReplacement(function, variables);
}

} // namespace jaot::ir
