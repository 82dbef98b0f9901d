// Follows what new objects hold, until other code could see them. LLVM gives up on an object once it is
// stored anywhere; here it may be stored in other new objects, in cycles too. So a structure that is built
// and then walked, such as a stream's pipeline, shows its constants and classes to the inliner.
#include "compiler/passes/Facts.h"
#include "compiler/passes/ObjectUses.h"
#include "compiler/passes/Passes.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/IRBuilder.h>

#include <memory>

namespace jaot::ir {
namespace {

constexpr unsigned maxSweeps = 8;

/// By offset. A field that is absent is still zero, and a null value is unknown.
using Fields = std::map<int64_t, Value *>;
/// The objects that have not escaped, by their allocation. Blocks share one until it changes.
using Heap = std::map<Value *, Fields>;
using SharedHeap = std::shared_ptr<const Heap>;

void escape(Heap &heap, Value *object) {
  if (auto node = heap.extract(object))
    for (auto [offset, value] : node.mapped())
      escape(heap, value);
}

bool isZero(const Value *value) {
  return isa_and_nonnull<Constant>(value) && cast<Constant>(value)->isNullValue();
}

/// Makes `heap` say no more than `other` does. An object that a field may or may not hold is lost track of.
bool weaken(Heap &heap, Heap &other) {
  SmallVector<Value *> lost;
  bool changed = false;
  for (auto &[object, fields] : heap) {
    auto found = other.find(object);
    if (found == other.end()) {
      lost.push_back(object);
      continue;
    }
    for (auto &[offset, value] : fields) {
      auto [theirs, isNew] = found->second.try_emplace(offset, nullptr);
      if (theirs->second == value && !isNew)
        continue;
      lost.append({std::exchange(value, nullptr), std::exchange(theirs->second, nullptr)});
      changed = true;
    }
  }
  for (Value *object : lost) {
    changed |= heap.contains(object) || other.contains(object);
    escape(heap, object);
    escape(other, object);
  }
  return changed;
}

class Tracker {
public:
  Tracker(Unit &unit, Function &function) : unit(unit), order(&function), dominators(function) {}

  /// Loops start from the hope that they change nothing, and are swept again until that is true.
  bool analyze() {
    for (unsigned sweep = 0; sweep < maxSweeps; ++sweep) {
      loaded.clear();
      for (BasicBlock *block : order) {
        heap = entries[block] = merge(*block);
        for (Instruction &instruction : *block)
          visit(instruction);
        escapeIntoPhis(*block);
        exits[block] = heap;
      }
      if (all_of(order,
                 [&](BasicBlock *block) { return !isMerge(*block) || *merge(*block) == *entries[block]; }))
        return true;
    }
    return false;
  }

  bool rewrite() {
    for (auto [load, value] : loaded) {
      IRBuilder<> builder(load);
      load->replaceAllUsesWith(isa<ConstantPointerNull>(value) ? Constant::getNullValue(load->getType())
                               : isNarrow(load)
                                   ? builder.CreatePointerBitCastOrAddrSpaceCast(value, load->getType())
                                   : value);
    }
    for (auto [load, value] : loaded)
      load->eraseFromParent();
    return !loaded.empty();
  }

private:
  struct Place {
    Value *object;
    int64_t offset;
  };

  static bool isMerge(BasicBlock &block) { return !block.getSinglePredecessor() && !pred_empty(&block); }

  /// An object made on only some of the ways here is gone, unless another holds it, and then it is lost track
  /// of.
  Heap seenFrom(const BasicBlock &block, Heap input) const {
    auto isLocal = [&](Value *object) {
      return !dominators.properlyDominates(cast<Instruction>(object)->getParent(), &block);
    };
    SmallVector<Value *> held;
    for (const auto &[object, fields] : input)
      for (auto [offset, value] : fields)
        if (input.contains(value) && isLocal(value) && !isLocal(object))
          held.push_back(value);
    for (Value *object : held)
      escape(input, object);
    std::erase_if(input, [&](const auto &entry) { return isLocal(entry.first); });
    return input;
  }

  SharedHeap merge(BasicBlock &block) {
    SmallVector<SharedHeap> inputs;
    for (BasicBlock *from : predecessors(&block))
      if (SharedHeap input = exits.lookup(from); input && !is_contained(inputs, input))
        inputs.push_back(input);
    if (inputs.size() <= 1)
      return inputs.empty() ? std::make_shared<Heap>() : inputs.front();

    Heap merged = seenFrom(block, *inputs.front());
    for (const SharedHeap &input : drop_begin(inputs)) {
      Heap other = seenFrom(block, *input);
      while (weaken(merged, other) || weaken(other, merged)) {
      }
    }
    auto *same = find_if(inputs, [&](const SharedHeap &input) { return *input == merged; });
    return same != inputs.end() ? *same : std::make_shared<Heap>(std::move(merged));
  }

  Heap &edit() {
    if (heap.use_count() > 1)
      heap = std::make_shared<Heap>(*heap);
    return const_cast<Heap &>(*heap);
  }

  Value *resolve(Value *value) const {
    value = stripNarrowing(value);
    auto *load = dyn_cast<LoadInst>(value);
    Value *known = load ? loaded.lookup(load) : nullptr;
    return known ? known : value;
  }

  Value *objectOf(Value *pointer) const { return resolve(baseOf(pointer)); }

  void letEscape(Value *pointer) {
    if (Value *object = pointer->getType()->isPointerTy() ? objectOf(pointer) : nullptr;
        heap->contains(object))
      escape(edit(), object);
  }

  /// Only Java's own accesses are followed, which never overlap.
  std::optional<Place> placeOf(Instruction &access) const {
    Value *address = getLoadStorePointerOperand(&access);
    Value *object = address ? objectOf(address) : nullptr;
    if (!heap->contains(object) || !(unit.fieldOf(access) || access.getMetadata(LLVMContext::MD_tbaa) ==
                                                                 unit.elementTag(Type::Reference)))
      return std::nullopt;
    APInt offset(64, 0);
    for (auto *step = dyn_cast<GetElementPtrInst>(address); step;
         step = dyn_cast<GetElementPtrInst>(step->getPointerOperand()))
      if (!step->accumulateConstantOffset(access.getDataLayout(), offset))
        return std::nullopt;
    return Place{object, offset.getSExtValue()};
  }

  void visitLoad(LoadInst &load, Place place) {
    const Fields &fields = heap->at(place.object);
    auto found = fields.find(place.offset);
    Value *value = found == fields.end() ? Constant::getNullValue(load.getType()) : found->second;
    // Code that a test is yet to rule out may read the object as one of another class.
    if (value && (value->getType() == load.getType() || (isNarrow(&load) && value->getType()->isPointerTy())))
      loaded[&load] = value;
    else if (value)
      letEscape(place.object);
  }

  void visit(Instruction &instruction) {
    if (std::optional<Place> place = placeOf(instruction)) {
      if (auto *load = dyn_cast<LoadInst>(&instruction))
        return visitLoad(*load, *place);
      Fields &fields = edit()[place->object];
      if (Value *value = resolve(instruction.getOperand(0)); isZero(value))
        fields.erase(place->offset);
      else
        fields[place->offset] = value;
    } else if (ObjectUses::isCandidate(unit, instruction)) {
      edit()[&instruction].clear();
    } else if (!isa<PHINode, GetElementPtrInst, AddrSpaceCastInst, ICmpInst>(instruction) &&
               !unit.markerOf(&instruction) && !heap->empty()) {
      for (Value *operand : instruction.operands())
        letEscape(operand);
    }
  }

  void escapeIntoPhis(BasicBlock &block) {
    for (BasicBlock *next : successors(&block))
      for (PHINode &phi : next->phis())
        letEscape(phi.getIncomingValueForBlock(&block));
  }

  Unit &unit;
  ReversePostOrderTraversal<Function *> order;
  DominatorTree dominators;
  DenseMap<BasicBlock *, SharedHeap> entries;
  DenseMap<BasicBlock *, SharedHeap> exits;
  SharedHeap heap;
  MapVector<LoadInst *, Value *> loaded;
};

} // namespace

bool forwardFreshFields(Unit &unit, Function &function) {
  if (none_of(callsLastFirst(function), [&](CallBase *call) { return ObjectUses::isCandidate(unit, *call); }))
    return false;
  Tracker tracker(unit, function);
  return tracker.analyze() && tracker.rewrite();
}

} // namespace jaot::ir
