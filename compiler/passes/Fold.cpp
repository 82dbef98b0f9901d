// One sweep in reverse post-order, so that a chain of folds (a constant handle, its form, its target) takes
// one pass. Edges are only ever removed, which keeps the dominator tree true throughout.
#include "compiler/analysis/Constants.h"
#include "compiler/frontend/Expansion.h"
#include "compiler/passes/Boxes.h"
#include "compiler/passes/Facts.h"
#include "compiler/passes/Passes.h"
#include "runtime/loader/Resolution.h"
#include "runtime/stack/StackWalker.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

namespace jaot::ir {
namespace {

class Folder {
public:
  Folder(Unit &unit, Method &method, Function &function, StableArrays &stableArrays)
      : unit(unit), function(function), stableArrays(stableArrays), dominators(function),
        facts(unit, method, dominators), builder(unit) {}

  bool run() {
    for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function)) {
      for (Instruction &instruction : make_early_inc_range(*block)) {
        builder.SetInsertPoint(&instruction);
        if (auto *call = dyn_cast<CallBase>(&instruction); call && foldCall(*call)) {
          changed = true;
        } else if (Value *simpler = fold(instruction); simpler && simpler != &instruction) {
          instruction.replaceAllUsesWith(simpler);
          if (!isa<CallBase>(instruction) || isInstructionTriviallyDead(&instruction))
            instruction.eraseFromParent();
          changed = true;
        }
      }
    }
    for (BasicBlock &block : function)
      changed |= ConstantFoldTerminator(&block, true);
    EliminateUnreachableBlocks(function);
    return changed;
  }

private:
  Value *fold(Instruction &instruction) {
    // LLVM does not assume that null in one address space is null in another.
    for (Use &operand : instruction.operands())
      if (isa<ConstantExpr>(operand) && isa<ConstantPointerNull>(stripNarrowing(operand)))
        operand = Constant::getNullValue(operand->getType());

    Value *folded = nullptr;
    if (isa<AddrSpaceCastInst>(instruction)) {
      Value *source = stripNarrowing(&instruction);
      if (isa<ConstantPointerNull>(source))
        folded = Constant::getNullValue(instruction.getType());
      else if (source->getType() == instruction.getType())
        folded = source;
    } else if (auto *load = dyn_cast<LoadInst>(&instruction)) {
      folded = foldLoad(*load);
    } else if (auto *compare = dyn_cast<ICmpInst>(&instruction); compare && compare->isEquality()) {
      folded = foldEquality(*compare);
    } else if (std::optional<Marker> marker = unit.markerOf(&instruction)) {
      return foldPureMarker(*marker, cast<CallBase>(instruction));
    }
    return folded ? folded : simplifyInstruction(&instruction, function.getDataLayout());
  }

  Object *objectOf(Value *value) const { return reinterpret_cast<Object *>(unit.heapAddressOf(value)); }

  Value *classOfMirror(Value *mirror) {
    if (CallBase *mirrorOf = unit.asMarker(mirror, Marker::MirrorOf))
      return mirrorOf->getArgOperand(0);
    Object *object = objectOf(mirror);
    if (!object || object->klass->name != "java/lang/Class")
      return nullptr;
    return builder.getInt32(object->load<jint>(jdkField("java/lang/Class", "vmClass").offset));
  }

  Value *foldEquality(ICmpInst &compare) {
    Value *left = compare.getOperand(0);
    Value *right = compare.getOperand(1);
    auto answer = [&](bool equal) {
      return builder.getInt1(equal == (compare.getPredicate() == CmpInst::ICMP_EQ));
    };
    if (isa<Constant>(left))
      std::swap(left, right);

    if (isa<ConstantPointerNull>(right) && (objectOf(left) || boxingOf(unit, left)))
      return answer(false);
    if (objectOf(left) && (objectOf(right) || isa<ConstantPointerNull>(right)))
      return answer(objectOf(left) == objectOf(right));
    if (isa<ConstantPointerNull>(left) && objectOf(right))
      return answer(false);
    if (unit.asMarker(left, Marker::MirrorOf))
      if (Value *other = classOfMirror(right))
        return builder.CreateICmp(compare.getPredicate(), classOfMirror(left), other);
    if (CallBase *classOf = unit.asMarker(left, Marker::ClassOf)) {
      Class *wanted = metadataOf<Class>(right);
      Facts known = wanted ? facts.at(classOf->getArgOperand(0), &compare) : Facts();
      if (known.exact)
        return answer(known.exact == wanted);
      if (known.bound() && !wanted->isSubtypeOf(*known.bound()))
        return answer(false);
    }
    return nullptr;
  }

  Value *foldLoad(LoadInst &load) {
    Value *address = load.getPointerOperand();
    Field *field = unit.fieldOf(load);
    if (char *place = unit.heapAddressOf(address))
      return field ? foldSnapshotField(*field, place) : foldStableElement(load, place);
    if (load.hasMetadata(LLVMContext::MD_invariant_load))
      return foldMetadata(address);
    if (!field || field->isVolatile())
      return nullptr;

    Value *base = baseOf(address);
    if (Method *boxing = boxingOf(unit, base); boxing && boxing->holder == field->holder)
      return builder.narrow(cast<CallBase>(base)->getArgOperand(0), field->type);
    if (unit.asMarker(base, Marker::NewInstance) && keepsConstructorsValue(*field))
      return valueFromConstructor(*base, *field, load);
    return nullptr;
  }

  Constant *readStable(const char *place, Type type, unsigned dimensions) {
    if (dimensions > 0 && type == Type::Reference)
      if (Object *array = reinterpret_cast<const Ref *>(place)->get())
        stableArrays[reinterpret_cast<const char *>(array)] = dimensions;
    return unit.readSnapshot(place, type);
  }

  Value *foldSnapshotField(Field &field, char *place) {
    auto *base = reinterpret_cast<Object *>(place - field.offset);
    // A test that has yet to be folded may be all that stands between this load and an object of another
    // class.
    if (field.isStatic() ? base != field.staticBase() : !base->klass->isSubtypeOf(*field.holder))
      return nullptr;
    if (!isConstantField(field, *base))
      return nullptr;
    return readStable(place, field.type, field.isStable ? field.descriptor.view().find_first_not_of('[') : 0);
  }

  Value *foldStableElement(LoadInst &load, const char *place) {
    auto after = stableArrays.upper_bound(place);
    if (after == stableArrays.begin() || load.isVolatile())
      return nullptr;
    auto [start, dimensions] = *std::prev(after);
    const auto *array = reinterpret_cast<const Array *>(start);
    Type type = array->klass->elementType;
    const char *data = start + layout::arrayDataOffset(type);
    if (place < data || place >= data + (size_t(array->length) << sizeShiftOf(type)) ||
        load.getType() != unit.storageType(type) ||
        load.getMetadata(LLVMContext::MD_tbaa) != unit.elementTag(type) || !hasStableValue(place, type))
      return nullptr;
    return readStable(place, type, dimensions - 1);
  }

  /// A zero may yet be filled in, as Class::arrayClass is.
  Value *foldMetadata(Value *address) {
    APInt offset(64, 0);
    auto *base = dyn_cast<ConstantExpr>(
        address->stripAndAccumulateConstantOffsets(function.getDataLayout(), offset, true));
    const char *start =
        base && base->getOpcode() == Instruction::IntToPtr ? metadataOf<char>(base->getOperand(0)) : nullptr;
    if (!layout::inSnapshot(reinterpret_cast<uintptr_t>(start)))
      return nullptr;
    uint32_t word = unit.vm.read(*reinterpret_cast<const uint32_t *>(start + offset.getSExtValue()));
    return word ? builder.getInt32(word) : nullptr;
  }

  static bool isInConstructor(const Instruction &instruction) {
    return instruction.getDebugLoc() && Unit::methodAt(*instruction.getDebugLoc())->name == "<init>";
  }

  /// Such a field keeps its value however far its object has escaped since.
  Value *valueFromConstructor(Value &object, Field &field, LoadInst &load) {
    for (User *address : object.users())
      if (isa<GetElementPtrInst>(address))
        for (User *user : address->users())
          if (auto *store = dyn_cast<StoreInst>(user);
              store && unit.fieldOf(*store) == &field && store->getPointerOperand() == address &&
              (isImmutableField(field) || isInConstructor(*store)) && dominators.dominates(store, &load))
            return store->getValueOperand();
    return nullptr;
  }

  Value *foldPureMarker(Marker marker, CallBase &call) {
    Value *operand = call.getArgOperand(0);
    switch (marker) {
    case Marker::ClassOf:
      if (CallBase *array = unit.asMarker(operand, Marker::NewArray))
        return array->getArgOperand(0);
      if (Class *exact = facts.at(operand, &call).exact)
        return unit.address(exact);
      return nullptr;
    case Marker::Length:
      if (CallBase *array = unit.asMarker(operand, Marker::NewArray))
        return array->getArgOperand(1);
      if (Object *object = objectOf(operand); object && object->klass->isArray())
        return builder.getInt32(static_cast<Array *>(object)->length);
      return nullptr;
    case Marker::MirrorOf: {
      Class *klass = metadataOf<Class>(operand);
      return klass ? unit.object(klass->mirror()) : nullptr;
    }
    case Marker::ClassOfMirror: return classOfMirror(operand);
    case Marker::InstanceOf: {
      Class *wanted = metadataOf<Class>(call.getArgOperand(1));
      if (isa<ConstantPointerNull>(operand))
        return builder.getFalse();
      if (!wanted)
        return nullptr;
      Facts known = facts.at(operand, &call);
      if (known.isSubtypeOf(*wanted))
        return objectOf(operand) ? builder.getTrue() : builder.CreateIsNotNull(operand);
      return known.cannotBeSubtypeOf(*wanted) ? builder.getFalse() : nullptr;
    }
    case Marker::Selects: {
      Class *receiver = metadataOf<Class>(operand);
      Method *target = metadataOf<Method>(call.getArgOperand(1));
      if (!receiver)
        return nullptr;
      return builder.getInt1(receiver->isSubtypeOf(*target->holder) &&
                             unit.vm.select(*receiver, *target) == target);
    }
    default: return nullptr;
    }
  }

  bool isStoreSafe(CallBase &check) {
    Value *array = check.getArgOperand(0);
    Value *element = check.getArgOperand(1);
    if (isa<ConstantPointerNull>(element))
      return true;
    auto *load = dyn_cast<LoadInst>(stripNarrowing(element));
    if (load && baseOf(load->getPointerOperand()) == array)
      return true;
    Class *exact = facts.at(array, &check).exact;
    return exact && exact->component && facts.at(element, &check).isSubtypeOf(*exact->component);
  }

  bool isInitializedAlready(CallBase &check) {
    const Class *klass = metadataOf<Class>(check.getArgOperand(0));
    for (const DILocation *frame = check.getDebugLoc(); frame && klass; frame = frame->getInlinedAt())
      if (impliesInitialization(*Unit::methodAt(*frame), *klass))
        return true;
    SmallVector<CallBase *, 2> &earlier = initializations[check.getArgOperand(0)];
    if (any_of(earlier, [&](CallBase *other) { return dominators.dominates(other, &check); }))
      return true;
    earlier.push_back(&check);
    return false;
  }

  bool isRedundant(CallBase &call) {
    std::optional<Marker> marker = unit.markerOf(&call);
    if (marker == Marker::CheckCast)
      return isa<ConstantPointerNull>(call.getArgOperand(0)) ||
             facts.at(call.getArgOperand(0), &call).isSubtypeOf(*metadataOf<Class>(call.getArgOperand(1)));
    if (marker == Marker::CheckStore)
      return isStoreSafe(call);
    if (marker == Marker::Initialize)
      return isInitializedAlready(call);
    if (marker == Marker::KeepAlive)
      return isa<Constant>(call.getArgOperand(0));
    return call.use_empty() && boxingOf(unit, &call);
  }

  Method *provedTarget(CallBase &call, const Callee &callee) {
    Facts receiver = facts.at(call.getArgOperand(0), &call);
    Class *bound = receiver.bound();
    if (!bound || bound->isInterface() || !bound->isSubtypeOf(*callee.receiver))
      return nullptr;
    if (!receiver.exact && callee.method->holder->isInterface()) {
      // An abstract class has no interface tables to select from.
      unit.vm.consult(*bound, *callee.method);
      Method *found = lookUpMethod(*bound, callee.method->name, callee.method->descriptor);
      return found && found->isFinal() && (found->access & Access::Public) && !found->isStatic() ? found
                                                                                                 : nullptr;
    }
    Method *selected = unit.vm.select(*bound, *callee.method);
    return selected && (receiver.exact || selected->isFinal()) ? selected : nullptr;
  }

  /// What Reflection.getCallerClass gives, once the method that asks has been inlined into its caller.
  static Class *knownCallerClass(const CallBase &call, const Method &callee) {
    if (callee.name != "getCallerClass" || callee.holder->name != "jdk/internal/reflect/Reflection")
      return nullptr;
    for (const DILocation *frame = call.getDebugLoc().getInlinedAt(); frame; frame = frame->getInlinedAt())
      if (const Method &method = *Unit::methodAt(*frame); !isCallMachinery(method))
        return method.holder;
    return nullptr;
  }

  /// Returns whether the call is gone.
  bool foldCall(CallBase &call) {
    if (isRedundant(call)) {
      replaceCall(call, nullptr);
      return true;
    }
    std::optional<Callee> callee = unit.calleeOf(call);
    if (Class *caller =
            callee && callee->kind == Callee::Direct ? knownCallerClass(call, *callee->method) : nullptr) {
      replaceCall(call, unit.object(caller->mirror()));
      return true;
    }
    if (callee && callee->kind == Callee::Direct && asksIfConstant(*callee->method) &&
        objectOf(call.getArgOperand(0))) {
      replaceCall(call, builder.getInt32(1));
      return true;
    }
    if (!callee || callee->kind == Callee::Direct || callee->kind == Callee::Execute)
      return false;

    SmallVector<Value *> arguments(call.args());
    if (callee->kind == Callee::Dispatch) {
      Method *target = provedTarget(call, *callee);
      if (target)
        redirectCall(call, unit.directCallee(*target), arguments);
      return target != nullptr;
    }

    Method *target = metadataOf<Method>(arguments.front());
    if (!target || target->isSignaturePolymorphic)
      return false;
    bool dispatches =
        callee->kind == Callee::IndirectDispatch && target->dispatchIndex != Method::noDispatchIndex;
    Function *known = dispatches ? unit.dispatchCallee(*target->holder, *target) : unit.directCallee(*target);
    // A VarHandle's call may drop the result.
    if ((known->getReturnType() != call.getType() && !call.getType()->isVoidTy()) ||
        known->getFunctionType()->params() != call.getFunctionType()->params().drop_front())
      return false;
    redirectCall(call, known, ArrayRef(arguments).drop_front());
    return true;
  }

  Unit &unit;
  Function &function;
  StableArrays &stableArrays;
  DominatorTree dominators;
  FactFinder facts;
  Builder builder;
  DenseMap<Value *, SmallVector<CallBase *, 2>> initializations;
  bool changed = false;
};

} // namespace

bool foldJava(Unit &unit, Method &method, Function &function, StableArrays &stableArrays) {
  return Folder(unit, method, function, stableArrays).run();
}

} // namespace jaot::ir
