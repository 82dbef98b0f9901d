#include "compiler/passes/Inliner.h"

#include "compiler/frontend/Expansion.h"
#include "compiler/frontend/Translate.h"
#include "compiler/passes/Boxes.h"
#include "compiler/passes/Intrinsics.h"
#include "compiler/passes/Temperature.h"
#include "runtime/classfile/Descriptors.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace jaot::ir {
namespace {

constexpr unsigned trivialSize = 12; // No larger than the call.
constexpr unsigned maxCalleeSize = 1200;
constexpr unsigned maxDepth = 20;
constexpr unsigned maxForcedDepth = 40;
constexpr unsigned maxRounds = 60;
constexpr unsigned maxExposingSteps = 8;
constexpr unsigned maxPeeledTurns = 40;
// In one call of the root.
constexpr double minHotFrequency = 0.05;
constexpr double minWarmFrequency = 0.002;
constexpr unsigned maxInstructions = 12'000; // Past this, LLVM's time grows faster than the gain.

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

Value *originOf(Value *reference) {
  while (auto *load = dyn_cast<LoadInst>(stripNarrowing(reference)))
    reference = baseOf(load->getPointerOperand());
  return stripNarrowing(reference);
}

} // namespace

struct Inliner::Site {
  CallBase *call;
  Callee callee;
  bool isCold;
  bool isHot;
  double frequency;            // In one call of the root.
  size_t order;                // From the function's end.
  SmallVector<Facts, 2> facts; // By argument.
  /// For a virtual call: the object or call that its receiver is, or is loaded from. Only ever compared.
  const Value *origin = nullptr;
  /// In JDK code, on a path that its training seldom took.
  bool isAside = false;
  bool isFromFreshObject = false;
};

struct Inliner::Root {
  Method &method;
  Function &function;
  bool isShared = false; // A callee's body, which gets only what every caller would want.
  bool isLastRound = false;
  unsigned spent = 0;
  unsigned peeledTurns = 0;
  bool isFull = false;
  unsigned instructions = 0;
  double topFrequency = 0;
};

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
    Root root{method, *body, true};
    foldJava(unit, method, *body, stableArrays);
    if (runRound(root))
      foldJava(unit, method, *body, stableArrays);
    simplify(*body, false);
    info.body = body;
  }
  return info.body;
}

std::vector<Inliner::Site> Inliner::findSites(Root &root) {
  DominatorTree dominators(root.function);
  Temperature temperature(root.function, dominators);
  FactFinder finder(unit, root.method, dominators);
  const MethodProfile *counts = root.isShared ? nullptr : profile.ownOf(root.method);
  DenseMap<const BasicBlock *, double> frequencies;
  if (counts || (policy.copiesLoops && !root.isShared))
    frequencies = temperature.frequencies();
  std::vector<Site> sites;
  for (CallBase *call : callsLastFirst(root.function)) {
    std::optional<Callee> callee = unit.calleeOf(*call);
    if (!callee || !callee->method || call->hasFnAttr(fallbackAttribute))
      continue;
    const BasicBlock *block = call->getParent();
    unsigned depth = temperature.loopDepth(block);
    Site site{call, *callee, temperature.isCold(block), depth > 0, static_cast<double>(depth), sites.size()};
    if (counts) {
      site.frequency = frequencies.lookup(block);
      site.isHot = site.frequency >= minHotFrequency &&
                   profile.isHot(site.frequency * static_cast<double>(counts->calls));
      site.isCold = site.frequency < minWarmFrequency || (site.isCold && !site.isHot);
    } else if (!frequencies.empty()) {
      site.frequency = frequencies.lookup(block);
      const Loop *loop = temperature.loopInfo().getLoopFor(block);
      double turns = loop ? frequencies.lookup(loop->getHeader()) : 1;
      site.isAside =
          site.frequency < minHotFrequency * turns && profile.of(*Unit::methodAt(*call->getDebugLoc()));
    }
    if (callee->kind == Callee::Direct
            ? !infoOf(*callee->method).canInline && !infoOf(*callee->method).isIntrinsic
            : (site.isCold || root.isShared) && !hierarchy.knowsAllSubtypes(*callee->receiver))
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
                    [](const Site &site) { return std::pair(site.frequency, site.order); });
  return sites;
}

unsigned Inliner::sizeLimit(const Root &root, const Site &site, Method &callee) {
  if (site.isCold || root.isShared)
    return trivialSize;
  if (root.isFull) // What is left goes to the helpers of the innermost loops.
    return site.isHot && site.frequency >= root.topFrequency * minHotFrequency &&
                   root.instructions < 2 * maxInstructions
               ? policy.anywhere
               : trivialSize;
  if (site.isAside && !passesFreshObject(site))
    return policy.anywhere / 2;
  const MethodTraits &traits = infoOf(callee).traits;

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
  if (site.isHot || &callee == &root.method)
    limit = std::max(limit, policy.inLoop);
  if (specializes && passesFreshObject(site))
    return std::max(limit, policy.inLoop);
  // A callee with a loop of its own pays for its call, so it must gain from its arguments.
  if (traits.hasLoop && !specializes)
    limit = std::min(limit, policy.anywhere + policy.inLoop / 8);
  // A large callee brings many calls of its own, and it is worse to inline it without those than not at all.
  return root.spent > policy.total / 3 ? std::min(limit, std::max(policy.anywhere, policy.inLoop / 3))
                                       : limit;
}

/// Such an object may vanish once every call that sees it is inlined, and not before.
bool Inliner::passesFreshObject(const Site &site) const {
  return policy.copiesLoops && any_of(site.call->args(), [&](Value *argument) {
           return unit.asMarker(argument, Marker::NewInstance);
         });
}

bool Inliner::isWorthInlining(const Root &root, const Site &site, Method &callee) {
  const CalleeInfo &info = infoOf(callee);
  if (!info.canInline || ((isBoxing(callee) || asksIfConstant(callee)) && (!root.isLastRound || site.isCold)))
    return false;
  auto [depth, chosenDepth, recursion] = ancestryOf(*site.call, callee);
  if ((callee.forceInline || (callee.isCallerSensitive && info.traits.usualSize <= policy.specializing)) &&
      !site.isCold && !root.isShared)
    return depth < maxForcedDepth && root.function.size() < maxInstructions;

  unsigned size = info.traits.usualSize;
  // A short recursive method is mostly calls, and is worth a second level.
  unsigned maxRecursion = policy.copiesLoops && size <= policy.anywhere && !info.traits.hasLoop ? 2 : 1;
  if (recursion > maxRecursion || (recursion > 0 && root.isShared) || size > sizeLimit(root, site, callee))
    return false;
  if (size <= trivialSize && info.traits.size <= 3 * trivialSize && size > 0)
    return depth < maxForcedDepth;
  unsigned budget = policy.total * (passesFreshObject(site) || (size <= policy.anywhere && site.isHot) ? 3
                                    : size <= policy.anywhere                                          ? 2
                                                                                                       : 1);
  return size > 0 && chosenDepth < maxDepth && !site.isCold && !root.isShared && root.spent + size <= budget;
}

bool Inliner::improve(Root &root, const Site &site) {
  unit.vm.poll();
  Method &method = *site.callee.method;
  if (site.callee.kind == Callee::Dispatch) {
    if (Method *target = soleTarget(hierarchy, site.callee, site.facts[0])) {
      redirectCall(*site.call, unit.directCallee(*target), SmallVector<Value *>(site.call->args()));
      return true;
    }
    if (site.isCold || root.isShared)
      return false;
    Guesses guesses =
        guessTargets(hierarchy, profile, unit, *site.call, site.callee, site.facts[0], site.isHot ? 3 : 2);
    // A direct call alone is hardly cheaper than a vtable's.
    erase_if(guesses.targets, [&](const LikelyTarget &target) {
      bool savesLookUp = method.holder->isInterface() && 2 * target.count > guesses.total;
      return !savesLookUp && !infoOf(*target.method).isIntrinsic &&
             !isWorthInlining(root, site, *target.method);
    });
    if (!guesses.targets.empty())
      guardCall(unit, hierarchy, *site.call, site.callee, guesses);
    return !guesses.targets.empty();
  }

  if (infoOf(method).isIntrinsic)
    return expandIntrinsic(unit, *site.call, method, site.facts);
  Function *body = isWorthInlining(root, site, method) ? bodyOf(method) : nullptr;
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
  root.isFull = root.instructions > maxInstructions;
  std::vector<Site> sites = findSites(root);
  root.topFrequency = sites.empty() ? 0 : sites.front().frequency;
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
    bool waits = policy.copiesLoops && !root.isLastRound &&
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
  for (unsigned step = 0; step < maxExposingSteps && !root.isFull; ++step) {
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

void Inliner::optimize(Method &method, Function &function, InliningPolicy limits) {
  policy = limits;
  Root root{method, function};
  auto fold = [&] { return foldJava(unit, method, function, stableArrays); };
  auto allocates = [&] {
    return any_of(callsLastFirst(function),
                  [&](CallBase *call) { return unit.asMarker(call, Marker::NewInstance); });
  };

  // When inlining stalls, a thorough clean-up may still reveal the class of what was stored in a new object.
  bool isTidy = false;
  for (unsigned round = 0; round < maxRounds; ++round) {
    fold();
    simplify(function, false);
    replaceScalars(unit, function);
    fold();
    if (policy.copiesLoops)
      exposeFreshObjects(root);
    if (runRound(root)) {
      isTidy = false;
    } else if (!isTidy && allocates()) {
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
