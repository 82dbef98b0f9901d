#include "compiler/passes/Guards.h"

#include "compiler/frontend/Expansion.h"
#include "runtime/loader/Resolution.h"

namespace jaot::ir {
namespace {

constexpr size_t maxClassesCompared = 2;

/// Comparing classes is cheapest, and tells the inlined body its receiver. Where many classes share a target,
/// the vtable's slot is compared instead.
Value *buildGuard(Builder &builder, Value *receiver, const Callee &callee, const LikelyTarget &target) {
  Unit &unit = builder.unit;
  Value *klass = builder.call(Marker::ClassOf, receiver);
  if (target.receivers.size() <= maxClassesCompared) {
    SmallVector<Value *, 2> tests;
    for (Class *candidate : target.receivers)
      tests.push_back(builder.CreateICmpEQ(klass, unit.address(candidate)));
    return builder.CreateOr(tests);
  }
  if (!callee.method->holder->isInterface() && callee.method->dispatchIndex == target.method->dispatchIndex)
    return builder.call(Marker::Selects, {klass, unit.address(target.method)});

  // Only a subclass of the target's holder is sure to have that slot.
  BasicBlock *start = builder.GetInsertBlock();
  BasicBlock *done = builder.newBlock();
  BasicBlock *subclass = builder.newBlock();
  builder.CreateCondBr(builder.call(Marker::InstanceOf, {receiver, unit.address(target.method->holder)}),
                       subclass, done);
  builder.SetInsertPoint(subclass);
  Value *selects = builder.call(Marker::Selects, {klass, unit.address(target.method)});
  builder.CreateBr(done);
  builder.SetInsertPoint(done);
  PHINode *passes = builder.CreatePHI(builder.getInt1Ty(), 2);
  passes->addIncoming(builder.getFalse(), start);
  passes->addIncoming(selects, subclass);
  return passes;
}

bool canGuard(const Callee &callee, const LikelyTarget &target) {
  const Class &holder = *target.method->holder;
  return target.receivers.size() <= maxClassesCompared ||
         (!holder.isInterface() && (!callee.receiver->isInterface() || holder.isSubtypeOf(*callee.receiver)));
}

} // namespace

LikelyTargets guessTargets(const Hierarchy &hierarchy, const Callee &callee, const Facts &receiver,
                           unsigned limit) {
  if (receiver.likely && receiver.likely->isSubtypeOf(*callee.receiver))
    if (Method *selected = trySelectMethod(*receiver.likely, *callee.method))
      return {{selected, {receiver.likely}}};

  Class *bound = callee.receiver;
  for (Class *other : {receiver.claimed, receiver.bound()})
    if (other && other->isSubtypeOf(*bound))
      bound = other;
  LikelyTargets targets = hierarchy.likelyTargets(*bound, *callee.method, limit);
  erase_if(targets, [&](const LikelyTarget &target) { return !canGuard(callee, target); });
  return targets;
}

void guardCall(Unit &unit, CallBase &call, const Callee &callee, ArrayRef<LikelyTarget> targets) {
  Expansion builder(unit, call);
  auto callDirectly = [&](const LikelyTarget &target) {
    return builder.call(unit.directCallee(*target.method), builder.arguments());
  };
  for (const LikelyTarget &target : targets.drop_back()) {
    Value *passes = buildGuard(builder, builder.argument(0), callee, target);
    BasicBlock *next = builder.newBlock();
    BasicBlock *direct = builder.newBlock();
    builder.CreateCondBr(passes, direct, next);
    builder.SetInsertPoint(direct);
    builder.yield(callDirectly(target));
    builder.SetInsertPoint(next);
  }
  builder.fallBackIf(builder.CreateNot(buildGuard(builder, builder.argument(0), callee, targets.back())));
  builder.finish(callDirectly(targets.back()));
}

} // namespace jaot::ir
