#include "compiler/passes/InliningCosts.h"

#include "compiler/passes/Boxes.h"
#include "runtime/classfile/Descriptors.h"

#include <llvm/IR/DebugInfoMetadata.h>

namespace jaot::ir {
namespace {

constexpr unsigned maxDepth = 20;
constexpr unsigned maxForcedDepth = 40;
// In one call of the root.
constexpr double minHotFrequency = 0.05;
constexpr double minWarmFrequency = 0.002;

struct Ancestry {
  unsigned depth = 0;
  unsigned chosenDepth = 0; // Without the frames that the JDK asks to have inlined.
  unsigned recursion = 0;
};

Ancestry ancestryOf(const CallBase &call, const Method &callee) {
  Ancestry ancestry;
  for (const DILocation *frame = call.getDebugLoc(); frame; frame = frame->getInlinedAt()) {
    ++ancestry.depth;
    ancestry.chosenDepth += Unit::methodAt(*frame)->forceInline ? 0 : 1;
    ancestry.recursion += Unit::methodAt(*frame) == &callee ? 1 : 0;
  }
  return ancestry;
}

/// Such an object may vanish once every call that sees it is inlined, and not before.
bool passesFreshObject(const Unit &unit, const Root &root, const Site &site) {
  return root.policy.copiesLoops && any_of(site.call->args(), [&](Value *argument) {
           return unit.asMarker(argument, Marker::NewInstance);
         });
}

unsigned sizeLimit(Unit &unit, const Root &root, const Site &site, Method &callee,
                   const MethodTraits &traits) {
  const InliningPolicy &policy = root.policy;
  if (site.heat.isCold || root.isShared)
    return trivialSize;
  if (root.isFull()) // What is left goes to the helpers of the innermost loops.
    return site.heat.isHot && site.heat.frequency >= root.topFrequency * minHotFrequency &&
                   root.instructions < 2 * maxRootInstructions
               ? policy.anywhere
               : trivialSize;
  if (site.heat.isAside && !passesFreshObject(unit, root, site))
    return policy.anywhere / 2;

  bool specializes = traits.allocates && callee.resultType() == Type::Reference && !traits.hasLoop &&
                     traits.usualSize <= 2 * policy.anywhere;
  std::vector<std::string_view> parameters = parametersOf(callee.descriptor);
  for (auto [index, argument] : enumerate(site.call->args())) {
    specializes |= unit.asMarker(argument, Marker::NewInstance) &&
                   (!traits.hasLoop || traits.usualSize <= policy.anywhere);
    if (Class *exact = site.facts[index].exact; exact && traits.dispatches && &callee != &root.method) {
      size_t receivers = callee.isStatic() ? 0 : 1;
      Class *declared = index < receivers
                            ? callee.holder.get()
                            : unit.classOfDescriptor(*callee.holder, parameters[index - receivers]);
      specializes |= exact != declared && !exact->isArray();
    }
  }

  unsigned limit = specializes ? policy.specializing : policy.anywhere;
  if (site.heat.isHot || &callee == &root.method)
    limit = std::max(limit, policy.inLoop);
  if (specializes && passesFreshObject(unit, root, site))
    return std::max(limit, policy.inLoop);
  // A callee with a loop of its own pays for its call, so it must gain from its arguments.
  if (traits.hasLoop && !specializes)
    limit = std::min(limit, policy.anywhere + policy.inLoop / 8);
  // A large callee brings many calls of its own, and it is worse to inline it without those than not at all.
  return root.spent > policy.total / 3 ? std::min(limit, std::max(policy.anywhere, policy.inLoop / 3))
                                       : limit;
}

} // namespace

HeatGauge::HeatGauge(const Root &root, const Profile &profile, const DominatorTree &dominators)
    : profile(profile), counts(root.isShared ? nullptr : profile.ownOf(root.method)),
      temperature(root.function, dominators) {
  if (counts || root.policy.copiesLoops)
    frequencies = temperature.frequencies();
}

Heat HeatGauge::heatOf(const CallBase &call) const {
  const BasicBlock *block = call.getParent();
  unsigned depth = temperature.loopDepth(block);
  Heat heat{.isCold = temperature.isCold(block), .isHot = depth > 0, .frequency = static_cast<double>(depth)};
  if (frequencies.empty())
    return heat;
  heat.frequency = frequencies.lookup(block);
  if (counts) {
    heat.isHot = heat.frequency >= minHotFrequency &&
                 profile.isHot(heat.frequency * static_cast<double>(counts->calls));
    heat.isCold = heat.frequency < minWarmFrequency || (heat.isCold && !heat.isHot);
  } else {
    const Loop *loop = temperature.loopInfo().getLoopFor(block);
    double turns = loop ? frequencies.lookup(loop->getHeader()) : 1;
    heat.isAside =
        heat.frequency < minHotFrequency * turns && profile.of(*Unit::methodAt(*call.getDebugLoc()));
  }
  return heat;
}

bool isWorthInlining(Unit &unit, const Root &root, const Site &site, Method &callee,
                     const MethodTraits &traits) {
  const InliningPolicy &policy = root.policy;
  if ((isBoxing(callee) || asksIfConstant(callee)) && (!root.isLastRound || site.heat.isCold))
    return false;
  auto [depth, chosenDepth, recursion] = ancestryOf(*site.call, callee);
  if ((callee.forceInline || (callee.isCallerSensitive && traits.usualSize <= policy.specializing)) &&
      !site.heat.isCold && !root.isShared)
    return depth < maxForcedDepth && root.function.size() < maxRootInstructions;

  unsigned size = traits.usualSize;
  // A short recursive method is mostly calls, and is worth a second level.
  unsigned maxRecursion = policy.copiesLoops && size <= policy.anywhere && !traits.hasLoop ? 2 : 1;
  if (recursion > maxRecursion || (recursion > 0 && root.isShared) ||
      size > sizeLimit(unit, root, site, callee, traits))
    return false;
  if (size <= trivialSize && traits.size <= 3 * trivialSize && size > 0)
    return depth < maxForcedDepth;
  unsigned budget = size <= policy.anywhere ? 2 * policy.total : policy.total;
  if (passesFreshObject(unit, root, site) || (size <= policy.anywhere && site.heat.isHot))
    budget = 3 * policy.total;
  return size > 0 && chosenDepth < maxDepth && !site.heat.isCold && !root.isShared &&
         root.spent + size <= budget;
}

} // namespace jaot::ir
