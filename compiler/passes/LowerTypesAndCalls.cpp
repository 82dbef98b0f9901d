// Type tests and calls, as loads from class metadata. LLVM then shares and hoists those like any others.
#include "compiler/analysis/Constants.h"
#include "compiler/frontend/Expansion.h"
#include "compiler/passes/Intrinsics.h"
#include "compiler/passes/Passes.h"
#include "compiler/passes/Temperature.h"
#include "compiler/passes/TypeTests.h"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace jaot::ir {
namespace {

Value *vtableSlot(Builder &builder, Value *klass, const Method &method) {
  return builder.loadMetadata(
      klass, static_cast<int64_t>(sizeof(Class) + method.dispatchIndex * sizeof(CodeAddress)));
}

/// A class that implements the interface, and that a guard compares this object's with.
Class *guardedClassOf(const Unit &unit, const Value *object, const Class *wanted) {
  if (!wanted || !wanted->isInterface() || isa<Constant>(object))
    return nullptr;
  for (const User *user : object->users())
    if (unit.markerOf(user) == Marker::ClassOf)
      for (const User *compare : user->users())
        if (Class *klass = isa<ICmpInst>(compare) ? metadataOf<Class>(compare->getOperand(1)) : nullptr;
            klass && klass->isSubtypeOf(*wanted))
          return klass;
  return nullptr;
}

Value *lowerMarker(Expansion &builder, Marker marker, Tier tier) {
  Unit &unit = builder.unit;
  Value *first = builder.argument(0);
  auto passes = [&](Value *object, bool ifNull, function_ref<Value *(Value *)> test) {
    return shortCircuit(builder, builder.CreateIsNull(object), builder.getInt1(ifNull),
                        [&] { return test(builder.call(Marker::ClassOf, object)); });
  };
  auto isWanted = [&](Value *klass) {
    auto test = [&] { return isSubtype(builder, klass, builder.argument(1)); };
    // LLVM merges this comparison with the guard's, which leaves the look-up to the rare path.
    bool isBusy =
        tier == Tier::Optimized && !builder.GetInsertBlock()->getParent()->hasFnAttribute(bulkAttribute);
    Class *likely = isBusy ? guardedClassOf(unit, first, metadataOf<Class>(builder.argument(1))) : nullptr;
    return likely ? shortCircuit(builder, builder.CreateICmpEQ(klass, unit.address(likely)),
                                 builder.getTrue(), test, /*isUsual=*/true)
                  : test();
  };

  switch (marker) {
  case Marker::InstanceOf: return passes(first, false, isWanted);
  case Marker::CheckCast:
    builder.throwIf(builder.CreateNot(passes(first, true, isWanted)), Entry::ThrowClassCast,
                    builder.arguments());
    return nullptr;
  case Marker::CheckStore: {
    Value *arrayClass = builder.call(Marker::ClassOf, first);
    Value *takesAll = builder.CreateICmpEQ(arrayClass, unit.address(jdkClass("java/lang/Object").arrayClass));
    Value *fits = shortCircuit(builder, takesAll, builder.getTrue(), [&] {
      return passes(builder.argument(1), true, [&](Value *klass) {
        return isSubtype(builder, klass, builder.loadMetadata(arrayClass, offsetof(Class, component)));
      });
    });
    builder.throwIf(builder.CreateNot(fits), Entry::ThrowArrayStore, builder.argument(1));
    return nullptr;
  }
  case Marker::Selects: {
    // Methods are compared rather than their code, which identical methods may share.
    Method &target = *metadataOf<Method>(builder.argument(1));
    Value *methods = builder.loadMetadata(first, offsetof(Class, vtable));
    Value *selected =
        builder.loadMetadata(methods, static_cast<int64_t>(target.dispatchIndex * sizeof(Compact<Method>)));
    return builder.CreateICmpEQ(builder.metadataField(selected, 0), unit.pointerTo(target));
  }
  case Marker::MirrorOf: {
    Value *slot = builder.metadataField(builder.loadMetadata(first, offsetof(Class, mirrorHandle)), 0);
    return builder.load(slot, Type::Reference, unit.aliasTag("handle"));
  }
  case Marker::ClassOfMirror: return builder.loadField(first, jdkField("java/lang/Class", "vmClass"));
  default: llvm_unreachable("lowered with the objects");
  }
}

Value *selectCode(Builder &builder, Value *receiver, Method &method, bool isCompact) {
  Unit &unit = builder.unit;
  if (method.holder->isInterface() && isCompact)
    return unit.stub("jaotInvokeInterface");
  Value *klass = builder.call(Marker::ClassOf, receiver);
  if (!method.holder->isInterface())
    return vtableSlot(builder, klass, method);
  Value *entry = interfaceEntry(builder, klass, *method.holder);
  builder.throwIf(builder.CreateNot(namesInterface(builder, entry, *method.holder)),
                  Entry::ThrowNotImplemented, {receiver, unit.address(method.holder)});
  return builder.loadMetadata(builder.loadMetadata(entry, offsetof(InterfaceEntry, code)),
                              static_cast<int64_t>(method.dispatchIndex * sizeof(CodeAddress)));
}

/// A method that is interpreted now may be compiled later.
Value *codeOf(Builder &builder, Value *method) {
  return builder.load(builder.metadataField(method, offsetof(Method, code)), Type::Int,
                      builder.unit.aliasTag("code", false), AtomicOrdering::Unordered);
}

Value *lowerCall(Expansion &builder, const Callee &callee, bool isCompact) {
  Unit &unit = builder.unit;
  SmallVector<Value *> all = builder.arguments();
  ArrayRef<Value *> arguments = all;
  llvm::Type *type = builder.resultType();
  switch (callee.kind) {
  case Callee::Direct:
    return builder.callWithR10(codeOf(builder, unit.pointerTo(*callee.method)),
                               unit.pointerTo(*callee.method), type, arguments);
  case Callee::Dispatch:
    return builder.callWithR10(selectCode(builder, arguments[0], *callee.method, isCompact),
                               unit.pointerTo(*callee.method), type, arguments);
  case Callee::Indirect:
    return builder.callWithR10(codeOf(builder, arguments[0]), arguments[0], type, arguments.drop_front());
  case Callee::IndirectDispatch:
    return builder.callWithR10(unit.stub("jaotInvokeMember"), arguments[0], type, arguments.drop_front());
  case Callee::Execute: {
    Value *operands = builder.spillSlots(arguments.drop_front(2));
    return builder.fromSlot(builder.call(Entry::ExecuteInstruction, {arguments[0], arguments[1], operands}),
                            type);
  }
  }
  llvm_unreachable("every kind is handled");
}

bool needsClass(Marker marker) {
  return is_contained({Marker::InstanceOf, Marker::CheckCast, Marker::CheckStore, Marker::Selects,
                       Marker::MirrorOf, Marker::ClassOfMirror},
                      marker);
}

} // namespace

void lowerTypesAndCalls(Unit &unit, Function &function, Tier tier) {
  expandWaitingIntrinsics(unit, function);
  CompactCalls compact(CompactCalls::InterfaceCalls, function, tier);
  for (CallBase *call : callsLastFirst(function)) {
    if (std::optional<Marker> marker = unit.markerOf(call); marker && needsClass(*marker)) {
      Expansion builder(unit, *call);
      builder.finish(lowerMarker(builder, *marker, tier));
    } else if (std::optional<Callee> callee = unit.calleeOf(*call)) {
      if (callee->kind == Callee::Direct && callee->method->isCompiled)
        continue;
      Expansion builder(unit, *call);
      builder.finish(lowerCall(builder, *callee, compact.contains(call)));
    }
  }
  EliminateUnreachableBlocks(function);
}

} // namespace jaot::ir
