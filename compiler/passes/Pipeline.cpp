#include "compiler/passes/Pipeline.h"

#include "compiler/debug/Variables.h"
#include "compiler/frontend/Translate.h"
#include "compiler/passes/Inliner.h"
#include "compiler/passes/Temperature.h"

#include <llvm/Analysis/CFG.h>
#include <llvm/Support/PrettyStackTrace.h>
#include <llvm/Target/TargetMachine.h>

namespace jaot::ir {
namespace {

// LLVM's -O2 for one function, arranged for Java. Inlining is done, so there are no interprocedural passes,
// which also keeps LLVM from concluding that a recursion cannot throw.

constexpr const char *briefCleanUp = "early-cse,simplifycfg";
constexpr const char *cheapCleanUp = "early-cse<memssa>,simplifycfg";
constexpr const char *thoroughCleanUp =
    "instcombine<no-verify-fixpoint>,jump-threading,gvn<no-pre>,simplifycfg";

constexpr const char *briefPasses = "instcombine<no-verify-fixpoint>,jump-threading,early-cse";
constexpr const char *scalarPasses = "early-cse<memssa>,instcombine<no-verify-fixpoint>,jump-threading,"
                                     "correlated-propagation,simplifycfg,reassociate,constraint-elimination";

constexpr const char *rotationPasses =
    "loop-mssa(loop-instsimplify,loop-simplifycfg,licm<no-allowspeculation>,"
    "loop-rotate,licm,simple-loop-unswitch<no-nontrivial>),loop(loop-unroll-full),early-cse,simplifycfg";
constexpr const char *afterPeeling = "early-cse<memssa>,gvn,simplifycfg";

// Invariant guards leave by unswitching and bounds checks by IRCE, which wants them before the counters are
// widened.
constexpr const char *loopPasses =
    "loop-mssa(licm,simple-loop-unswitch<nontrivial>),simplifycfg,instcombine<no-verify-fixpoint>,"
    "constraint-elimination,irce,simplifycfg,loop(indvars,loop-idiom,loop-deletion,loop-unroll-full)";

constexpr const char *redundancyPasses = "gvn,sccp,instcombine<no-verify-fixpoint>,jump-threading,"
                                         "correlated-propagation,dse,adce,simplifycfg<switch-range-to-icmp>";

constexpr const char *vectorPasses =
    "loop-mssa(licm),loop(loop-rotate,loop-deletion),inject-tli-mappings,loop-vectorize,loop-load-elim,"
    "instcombine<no-verify-fixpoint>,simplifycfg,slp-vectorizer,vector-combine,loop-unroll<O2>,"
    "instcombine<no-verify-fixpoint>,loop-mssa(licm),loop-sink";

constexpr const char *finalPasses = "div-rem-pairs,simplifycfg<switch-to-lookup;no-keep-loops>";
// This also keeps the allocation buffer's top in a register from one allocation to the next.
constexpr const char *loweredCleanUp = "gvn";

bool isInBulk(const Method &method, OptimizationLevel level, const Program &program) {
  return (program.isLarge() || program.growth.isInBulk(method)) && level != OptimizationLevel::O3 &&
         !program.profile.isHot(method);
}

InliningPolicy policyFor(const Method &method, OptimizationLevel level, const Program &program) {
  // The program waits for this code, and has no counts for the callees that were compiled ahead.
  if (program.profile.isLive())
    return {.anywhere = 35, .specializing = 100, .inLoop = 150, .total = 500};
  if (level == OptimizationLevel::Os)
    return {.anywhere = 16, .specializing = 40, .inLoop = 40, .total = 400};
  if (level == OptimizationLevel::O3)
    return {.anywhere = 70, .specializing = 330, .inLoop = 400, .total = 6000, .copiesLoops = true};
  if (!isInBulk(method, level, program)) {
    size_t allowance = program.profile.isHot(method) ? SIZE_MAX : program.growth.allowanceOf(method);
    auto total = static_cast<unsigned>(std::min<size_t>(allowance, 3000));
    return {.anywhere = 50, .specializing = 200, .inLoop = 330, .total = total, .copiesLoops = true};
  }
  if (program.profile.hasOwnCounts() && program.kind == ProgramKind::Application &&
      !program.profile.ownOf(method))
    return {.anywhere = 14, .specializing = 14, .inLoop = 60, .total = 150};
  return {.anywhere = 22, .specializing = 35, .inLoop = 100, .total = 200};
}

bool hasLoop(const Function &function) {
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> backEdges;
  FindFunctionBackedges(function, backEdges);
  return !backEdges.empty();
}

bool isBrief(const Function &function) {
  return function.hasFnAttribute(bulkAttribute) && !hasLoop(function);
}

/// Names the stage and the method, should the compiler crash.
class CrashContext final : public PrettyStackTraceEntry {
public:
  CrashContext(const char *stage, const Function &function) : stage(stage), function(function) {}
  void print(raw_ostream &out) const override {
    out << "in the stage " << stage << ", on " << function.getName() << '\n';
  }

private:
  const char *stage;
  const Function &function;
};

} // namespace

Pipeline::Pipeline(Unit &unit, TargetMachine &target, Tier tier, const Program &program,
                   const CompileOptions &options)
    : unit(unit), target(target), tier(tier), program(program), options(options), passBuilder(&target) {
  passBuilder.registerModuleAnalyses(moduleAnalyses);
  passBuilder.registerCGSCCAnalyses(callGraphAnalyses);
  passBuilder.registerFunctionAnalyses(functionAnalyses);
  passBuilder.registerLoopAnalyses(loopAnalyses);
  passBuilder.crossRegisterProxies(loopAnalyses, functionAnalyses, callGraphAnalyses, moduleAnalyses);
}

FunctionPassManager Pipeline::parse(StringRef passes) {
  FunctionPassManager manager;
  cantFail(passBuilder.parsePassPipeline(manager, passes));
  return manager;
}

/// Our own passes keep no analysis up to date, so none is kept.
void Pipeline::run(FunctionPassManager &passes, Function &function) {
  unit.vm.whileNotReading([&] { passes.run(function, functionAnalyses); });
  functionAnalyses.clear(function, function.getName());
}

void Pipeline::translate(std::span<Method *const> methods) {
  for (Method *method : methods) {
    Function *function = unit.definitionOf(*method);
    CrashContext context("frontend", *function);
    function->setSection(".text.jaot");
    function->addFnAttr("frame-pointer", "non-leaf");
    function->addFnAttr("disable-tail-calls", "true"); // Each call is a frame of a stack trace.
    function->addFnAttr("target-cpu", options.cpu);
    // LLVM would branch to a narrow division where it can. Today that saves less than a wrong guess costs.
    function->addFnAttr("target-features", "-idivq-to-divl");
    if (tier == Tier::Quick || options.level == OptimizationLevel::Os)
      function->addFnAttr(Attribute::OptimizeForSize);
    if (options.debugInfo && options.level == OptimizationLevel::O0)
      keepVariablesInFrame(*function);
    translateMethod(unit, *method, *function);
    if (options.insertsCounters)
      insertCounters(unit, *method, *function);
    else if (tier != Tier::Quick)
      weighBranches(program.profile, *method, *function);
    functions.emplace_back(method, function);
  }
}

void Pipeline::optimizeJava(const Hierarchy &hierarchy) {
  FunctionPassManager cheap = parse(cheapCleanUp);
  FunctionPassManager thorough = parse(thoroughCleanUp);
  FunctionPassManager brief = parse(briefCleanUp);
  auto simplify = [&](Function &function, bool isThorough) {
    if (isBrief(function))
      run(isThorough ? cheap : brief, function);
    else
      run(isThorough ? thorough : cheap, function);
  };
  Inliner inliner(unit, hierarchy, program.profile, simplify);
  StableArrays stableArrays;
  for (auto [method, function] : functions) {
    CrashContext context("java", *function);
    if (tier == Tier::Optimized) {
      if (isInBulk(*method, options.level, program))
        function->addFnAttr(bulkAttribute);
      inliner.optimize(*method, *function, policyFor(*method, options.level, program));
    } else {
      inliner.expandIntrinsics(*function);
      foldJava(unit, *method, *function, stableArrays);
      run(brief, *function);
    }
  }
}

void Pipeline::lowerTypes() {
  for (auto [method, function] : functions) {
    CrashContext context("types", *function);
    lowerTypesAndCalls(unit, *function, tier);
  }
  unit.finishDebugInfo();
}

void Pipeline::optimize() {
  if (tier == Tier::Quick)
    return;
  FunctionPassManager brief = parse(briefPasses);
  FunctionPassManager scalar = parse(scalarPasses);
  FunctionPassManager rotation = parse(rotationPasses);
  FunctionPassManager peeled = parse(afterPeeling);
  FunctionPassManager loops = parse(loopPasses);
  FunctionPassManager redundancy = parse(redundancyPasses);
  FunctionPassManager vector = parse(vectorPasses);
  FunctionPassManager last = parse(finalPasses);
  for (auto [method, function] : functions) {
    CrashContext context("llvm", *function);

    run(isBrief(*function) ? brief : scalar, *function);
    replaceScalars(unit, *function);
    delayAllocations(unit, *function);
    if (isBrief(*function)) {
      run(last, *function);
      continue;
    }
    if (hasLoop(*function)) {
      if (!function->hasFnAttribute(bulkAttribute) && !function->hasOptSize()) {
        bool hasHoisted = hoistInitializationChecks(unit, *function);
        if (makeSideExits(*function) || hasHoisted)
          run(scalar, *function);
      }
      run(rotation, *function);
      if (options.level != OptimizationLevel::Os && peelLoops(*function, functionAnalyses))
        run(peeled, *function);
      run(loops, *function);
    }
    replaceScalars(unit, *function);
    run(redundancy, *function);
    if (hasLoop(*function))
      run(vector, *function);
    replaceScalars(unit, *function);
    run(last, *function);
  }
}

void Pipeline::lower() {
  for (auto [method, function] : functions) {
    CrashContext context("lower", *function);
    insertSafepoints(unit, *function, functionAnalyses, tier);
    functionAnalyses.clear(*function, function->getName());
    if (target.getOptLevel() != CodeGenOptLevel::None)
      keepBasesAlive(*function);
    insertBarriers(unit, *function, tier);
    lowerObjects(unit, *function, tier);
    if (tier == Tier::Optimized && !function->hasOptSize())
      relaxAtomics(unit, *function);
    // A program may bring its own code for a method of the pack, fitted to its profile.
    if (program.kind == ProgramKind::JdkPack)
      function->setLinkage(GlobalValue::WeakAnyLinkage);
  }
  lowerReferences(unit, target.createDataLayout());
  if (tier == Tier::Optimized) {
    FunctionPassManager cleanUp = parse(loweredCleanUp);
    FunctionPassManager brief = parse("early-cse");
    for (auto [method, function] : functions)
      run(isBrief(*function) ? brief : cleanUp, *function);
  }
}

} // namespace jaot::ir
