#include "compiler/passes/Guards.h"

#include "compiler/frontend/Expansion.h"
#include "runtime/loader/Resolution.h"

#include <llvm/IR/ProfDataUtils.h>

namespace jaot::ir {
namespace {

/// A default method has no slot that all its receivers share.
size_t maxClassesCompared(const LikelyTarget &target) {
  return target.method->holder->isInterface() ? LikelyTarget::mostReceiversCompared : 2;
}
constexpr size_t maxProfiledTargets = 6;
/// Of a site's calls, the share that a target needs, and that all need together, to be worth their tests.
struct MinimumShares {
  double ofOne;
  double ofAll;
};
constexpr MinimumShares inOwnProfile{0.04, 0.4};
/// Other programs will have the training's commonest receivers at most.
constexpr MinimumShares inTraining{0.2, 0.55};

/// Comparing classes is cheapest, and tells the inlined body its receiver. Where many classes share a target,
/// the vtable's slot is compared instead.
Value *buildGuard(Builder &builder, Value *receiver, const Callee &callee, const LikelyTarget &target) {
  Unit &unit = builder.unit;
  Value *klass = builder.call(Marker::ClassOf, receiver);
  if (target.receivers.size() <= maxClassesCompared(target)) {
    SmallVector<Value *, 2> tests;
    for (Class *candidate : target.receivers)
      tests.push_back(builder.CreateICmpEQ(klass, unit.address(candidate)));
    return builder.CreateOr(tests);
  }
  if (!callee.method->holder->isInterface() && callee.method->dispatchIndex == target.method->dispatchIndex)
    return builder.call(Marker::Selects, {klass, unit.markerOperand(*target.method)});

  // Only a subclass of the target's holder is sure to have that slot.
  BasicBlock *start = builder.GetInsertBlock();
  BasicBlock *done = builder.newBlock();
  BasicBlock *subclass = builder.newBlock();
  builder.CreateCondBr(builder.call(Marker::InstanceOf, {receiver, unit.address(target.method->holder)}),
                       subclass, done);
  builder.SetInsertPoint(subclass);
  Value *selects = builder.call(Marker::Selects, {klass, unit.markerOperand(*target.method)});
  builder.CreateBr(done);
  builder.SetInsertPoint(done);
  PHINode *passes = builder.CreatePHI(builder.getInt1Ty(), 2);
  passes->addIncoming(builder.getFalse(), start);
  passes->addIncoming(selects, subclass);
  return passes;
}

bool canGuard(const Callee &callee, const LikelyTarget &target) {
  const Class &holder = *target.method->holder;
  return target.receivers.size() <= maxClassesCompared(target) ||
         (!holder.isInterface() && (!callee.receiver->isInterface() || holder.isSubtypeOf(*callee.receiver)));
}

Guesses guessOf(Vm &vm, Class *likely, const Callee &callee) {
  Method *selected =
      likely && likely->isSubtypeOf(*callee.receiver) ? vm.select(*likely, *callee.method) : nullptr;
  if (!selected)
    return {};
  return Guesses{{{selected, {likely}}}};
}

/// What the calls of this site met, less the classes that cannot come to this copy of it.
Guesses recordedTargets(Vm &vm, const ReceiverProfile &recorded, const Callee &callee, const Class &bound,
                        size_t limit, MinimumShares least) {
  Guesses guesses{.total = recorded.total};
  for (auto [klass, count] : recorded.classes) {
    LikelyTarget *known = klass->isSubtypeOf(bound) && klass->isSubtypeOf(*callee.method->holder)
                              ? targetFor(guesses.targets, vm.select(*klass, *callee.method))
                              : nullptr;
    if (!known) {
      guesses.total -= count;
      continue;
    }
    known->receivers.push_back(klass);
    known->count += count;
    if (!canGuard(callee, *known)) {
      known->receivers.pop_back();
      known->count -= count;
    }
  }

  auto shareOf = [&](uint64_t count) {
    return static_cast<double>(count) / static_cast<double>(guesses.total);
  };
  std::ranges::sort(guesses.targets, std::greater(), [](const LikelyTarget &target) {
    return std::pair(target.count, target.method->holder.get());
  });
  erase_if(guesses.targets, [&](const LikelyTarget &target) { return shareOf(target.count) < least.ofOne; });
  guesses.targets.truncate(std::min(limit, guesses.targets.size()));
  uint64_t covered = 0;
  for (const LikelyTarget &target : guesses.targets)
    covered += target.count;
  if (shareOf(covered) < least.ofAll)
    guesses.targets.clear();
  return guesses;
}

} // namespace

Guesses guessTargets(const Hierarchy &hierarchy, const Profile &profile, const Unit &unit,
                     const CallBase &call, const Callee &callee, const Facts &receiver, unsigned limit) {
  Class *bound = callee.receiver;
  for (Class *other : {receiver.claimed, receiver.bound()})
    if (other && other->isSubtypeOf(*bound))
      bound = other;

  const DILocation &position = *call.getDebugLoc();
  const MethodProfile *counts = profile.of(*Unit::methodAt(position));
  bool isOwn = counts && counts->isOwn && !hierarchy.isOfPack();
  Guesses recorded;
  if (counts && counts->receivers.contains(position.getColumn()))
    recorded =
        recordedTargets(unit.vm, counts->receivers.at(position.getColumn()), callee, *bound,
                        isOwn && limit > 2 ? maxProfiledTargets : limit, isOwn ? inOwnProfile : inTraining);
  bool isMeasured = counts && counts->isOwn && recorded.total > 0;

  // A profile mixes all the callers of a method, so what this one is seen to pass comes first.
  if (Guesses guesses = guessOf(unit.vm, receiver.likely, callee);
      !guesses.targets.empty() && (!isMeasured || position.getInlinedAt()))
    return guesses;
  if (isMeasured)
    return recorded;
  auto *load = dyn_cast<LoadInst>(stripNarrowing(call.getArgOperand(0)));
  if (Field *field = load ? unit.fieldOf(*load) : nullptr)
    if (Guesses guesses = guessOf(unit.vm, hierarchy.likelyValueOf(*field), callee); !guesses.targets.empty())
      return guesses;

  for (auto source : {Hierarchy::AllLoaded, Hierarchy::InstantiatedByApplication, Hierarchy::Usual}) {
    if (source == Hierarchy::Usual && !recorded.targets.empty())
      return recorded;
    Guesses guesses{hierarchy.likelyTargets(source, *bound, *callee.method, limit)};
    erase_if(guesses.targets, [&](const LikelyTarget &target) { return !canGuard(callee, target); });
    if (!guesses.targets.empty())
      return guesses;
  }
  return {};
}

Method *soleTarget(const Hierarchy &hierarchy, const Callee &callee, const Facts &receiver) {
  Class *bound = receiver.bound() && receiver.bound()->isSubtypeOf(*callee.receiver) ? receiver.bound()
                                                                                     : callee.receiver;
  if (bound->isInterface() || !hierarchy.knowsAllSubtypes(*bound))
    return nullptr;
  auto targets = hierarchy.likelyTargets(Hierarchy::AllLoaded, *bound, *callee.method, 1);
  return hierarchy.areAllTargets(*bound, targets) ? targets.front().method : nullptr;
}

void guardCall(Unit &unit, const Hierarchy &hierarchy, CallBase &call, const Callee &callee,
               const Guesses &guesses) {
  Expansion builder(unit, call);
  uint64_t remaining = guesses.total;
  for (const LikelyTarget &target : guesses.targets) {
    Value *passes = buildGuard(builder, builder.argument(0), callee, target);
    BasicBlock *next = builder.newBlock();
    BasicBlock *direct = builder.newBlock();
    BranchInst *branch = builder.CreateCondBr(passes, direct, next);
    remaining -= target.count;
    if (&target == &guesses.targets.back() && remaining == 0)
      setFittedBranchWeights(*branch, {std::max<uint64_t>(target.count, usualWeight), 1}, false);
    else if (guesses.total > 0)
      setFittedBranchWeights(*branch, {target.count + 1, remaining + 1}, false);
    builder.SetInsertPoint(direct);
    builder.yield(builder.call(unit.directCallee(*target.method), builder.arguments()));
    builder.SetInsertPoint(next);
  }
  if (!hierarchy.areAllTargets(*callee.receiver, guesses.targets))
    return builder.finishWithFallback();
  // The verifier lets any object pass for an interface.
  if (callee.receiver->isInterface())
    builder.call(Entry::ThrowNotImplemented, {builder.argument(0), unit.address(callee.receiver)});
  builder.CreateUnreachable();
  builder.SetInsertPoint(builder.newBlock());
  builder.finish(builder.resultType()->isVoidTy() ? nullptr : PoisonValue::get(builder.resultType()));
}

} // namespace jaot::ir
