#include "compiler/passes/Inliner.h"

#include "compiler/frontend/Expansion.h"
#include "compiler/frontend/Translate.h"
#include "compiler/passes/Intrinsics.h"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace jaot::ir {
namespace {

constexpr unsigned maxCalleeSize = 1200;
constexpr unsigned maxRounds = 60;
constexpr unsigned maxExposingSteps = 8;
constexpr unsigned maxPeeledTurns = 40;

Value *originOf(Value *reference) {
  while (auto *load = dyn_cast<LoadInst>(stripNarrowing(reference)))
    reference = baseOf(load->getPointerOperand());
  return stripNarrowing(reference);
}

} // namespace

Inliner::Inliner(Unit &unit, const Hierarchy &hierarchy, const Profile &profile,
                 function_ref<void(Function &, bool)> simplify)
    : unit(unit), hierarchy(hierarchy), profile(profile), simplify(simplify) {}

Inliner::~Inliner() {
  for (auto &[method, info] : callees)
    if (info.body)
      info.body->eraseFromParent();
}

Inliner::CalleeInfo &Inliner::infoOf(Method &method) {
  auto [place, isNew] = callees.try_emplace(&method);
  CalleeInfo &info = place->second;
  if (isNew) {
    info.isIntrinsic = isIntrinsic(method);
    if (unit.vm.isPrepared(method) && !method.dontInline && !method.changesCurrentThread &&
        !info.isIntrinsic && !(method.isNative() && method.holder->isJdk())) {
      info.traits = traitsOf(method, profile.of(method));
      info.canInline = info.traits.size <= maxCalleeSize;
    }
  }
  return info;
}

/// Null while it is being made, for a recursive method.
Function *Inliner::bodyOf(Method &method) {
  CalleeInfo &info = infoOf(method);
  if (!std::exchange(info.isBodyStarted, true)) {
    Function *body =
        Function::Create(unit.functionType(method.shape), GlobalValue::InternalLinkage, "", unit.module);
    if (!method.isStatic())
      body->addParamAttr(0, Attribute::NonNull);
    translateMethod(unit, method, *body);
    weighBranches(profile, method, *body);
    Root root{.method = method, .function = *body, .isShared = true};
    foldJava(unit, method, *body, stableArrays);
    if (runRound(root))
      foldJava(unit, method, *body, stableArrays);
    simplify(*body, false);
    info.body = body;
  }
  return info.body;
}

std::vector<Site> Inliner::findSites(Root &root) {
  DominatorTree dominators(root.function);
  HeatGauge gauge(root, profile, dominators);
  FactFinder finder(unit, root.method, dominators);
  std::vector<Site> sites;
  for (CallBase *call : callsLastFirst(root.function)) {
    std::optional<Callee> callee = unit.calleeOf(*call);
    if (!callee || !callee->method || call->hasFnAttr(fallbackAttribute))
      continue;
    Site site{call, *callee, gauge.heatOf(*call), sites.size()};
    if (callee->kind == Callee::Direct
            ? !infoOf(*callee->method).canInline && !infoOf(*callee->method).isIntrinsic
            : (site.heat.isCold || root.isShared) && !hierarchy.knowsAllSubtypes(*callee->receiver))
      continue;
    for (Value *argument : call->args())
      site.facts.push_back(isReference(argument) ? finder.at(argument, call) : Facts());
    if (callee->kind == Callee::Dispatch) {
      Value *origin = originOf(call->getArgOperand(0));
      site.origin = origin;
      site.isFromFreshObject = unit.asMarker(origin, Marker::NewInstance);
    }
    sites.push_back(std::move(site));
  }
  // The budget goes to the busiest sites first.
  std::ranges::sort(sites, std::greater(),
                    [](const Site &site) { return std::pair(site.heat.frequency, site.order); });
  return sites;
}

bool Inliner::wants(const Root &root, const Site &site, Method &callee) {
  const CalleeInfo &info = infoOf(callee);
  return info.canInline && isWorthInlining(unit, root, site, callee, info.traits);
}

bool Inliner::improve(Root &root, const Site &site) {
  unit.vm.poll();
  Method &method = *site.callee.method;
  if (site.callee.kind == Callee::Dispatch) {
    if (Method *target = soleTarget(hierarchy, site.callee, site.facts[0])) {
      redirectCall(*site.call, unit.directCallee(*target), SmallVector<Value *>(site.call->args()));
      return true;
    }
    if (site.heat.isCold || root.isShared)
      return false;
    Guesses guesses = guessTargets(hierarchy, profile, unit, *site.call, site.callee, site.facts[0],
                                   site.heat.isHot ? 3 : 2);
    // A direct call alone is hardly cheaper than a vtable's.
    erase_if(guesses.targets, [&](const LikelyTarget &target) {
      bool savesLookUp = method.holder->isInterface() && 2 * target.count > guesses.total;
      return !savesLookUp && !infoOf(*target.method).isIntrinsic && !wants(root, site, *target.method);
    });
    if (!guesses.targets.empty())
      guardCall(unit, hierarchy, *site.call, site.callee, guesses);
    return !guesses.targets.empty();
  }

  if (infoOf(method).isIntrinsic)
    return expandIntrinsic(unit, *site.call, method, site.facts);
  Function *body = wants(root, site, method) ? bodyOf(method) : nullptr;
  if (!body)
    return false;
  if (unsigned size = infoOf(method).traits.usualSize; size > trivialSize && !method.forceInline)
    root.spent += size;
  site.call->setCalledFunction(body);
  InlineFunctionInfo info;
  InlineResult result = InlineFunction(*site.call, info, false, nullptr, false);
  if (!result.isSuccess())
    report_fatal_error(Twine("cannot inline ") + method.externalName() + ": " + result.getFailureReason());
  return true;
}

bool Inliner::runRound(Root &root) {
  root.instructions = root.function.getInstructionCount();
  std::vector<Site> sites = findSites(root);
  root.topFrequency = sites.empty() ? 0 : sites.front().heat.frequency;
  // A guess waits for as long as the next round may know the receiver.
  DenseSet<const Value *> unsettled;
  std::vector<const Site *> virtualSites;
  for (const Site &site : sites) {
    if (site.callee.kind == Callee::Dispatch)
      virtualSites.push_back(&site);
    else if (improve(root, site))
      unsettled.insert(site.call);
  }
  bool hasInlined = !unsettled.empty();
  std::ranges::sort(virtualSites, std::greater(), &Site::order);
  for (const Site *site : virtualSites) {
    bool waits = root.policy.copiesLoops && !root.isLastRound &&
                 (unsettled.contains(site->origin) || (site->isFromFreshObject && hasInlined));
    if (waits || improve(root, *site))
      unsettled.insert(site->call);
  }
  bool changed = !unsettled.empty();
  if (changed) {
    EliminateUnreachableBlocks(root.function);
    branchLocalThrows(unit, root.function);
  }
  return changed;
}

/// Before a round, since a call that is guarded or inlined too early costs more than one that waits.
void Inliner::exposeFreshObjects(Root &root) {
  for (unsigned step = 0; step < maxExposingSteps && !root.isFull(); ++step) {
    if (!forwardFreshFields(unit, root.function) && !splitMerges(unit, root.function)) {
      if (root.peeledTurns == maxPeeledTurns || !peelWalks(unit, root.function))
        return;
      ++root.peeledTurns;
    }
    foldJava(unit, root.method, root.function, stableArrays);
    simplify(root.function, false);
    foldJava(unit, root.method, root.function, stableArrays);
  }
}

void Inliner::optimize(Method &method, Function &function, InliningPolicy policy) {
  Root root{method, function, policy};
  auto fold = [&] { return foldJava(unit, method, function, stableArrays); };
  auto allocates = [&] {
    return any_of(callsLastFirst(function),
                  [&](CallBase *call) { return unit.asMarker(call, Marker::NewInstance); });
  };

  // When inlining stalls, a thorough clean-up may still reveal the class of what was stored in a new object.
  // In bulk, that is worth its time only for a loop's iterator.
  bool tidies = policy.copiesLoops || traitsOf(method).hasLoop;
  bool isTidy = false;
  for (unsigned round = 0; round < maxRounds; ++round) {
    fold();
    simplify(function, false);
    replaceScalars(unit, function);
    if (policy.copiesLoops || round == 0)
      fold();
    if (policy.copiesLoops)
      exposeFreshObjects(root);
    if (runRound(root)) {
      isTidy = false;
    } else if (tidies && !isTidy && allocates()) {
      simplify(function, true);
      isTidy = true;
    } else {
      break;
    }
  }
  root.isLastRound = true;
  if (runRound(root)) {
    fold();
    runRound(root);
  }
  fold();
  shareEnumValues(unit, function);
}

void Inliner::expandIntrinsics(Function &function) {
  for (CallBase *call : callsLastFirst(function)) {
    std::optional<Callee> callee = unit.calleeOf(*call);
    if (callee && callee->kind == Callee::Direct && callee->method->isNative() &&
        infoOf(*callee->method).isIntrinsic)
      expandIntrinsic(unit, *call, *callee->method, SmallVector<Facts>(call->arg_size()));
  }
  EliminateUnreachableBlocks(function);
}

} // namespace jaot::ir
