// The compiler as an executable built with --jit carries it: the same stages, on one method or loop at a
// time.
#include "compiler/backend/CodeGenerator.h"
#include "compiler/frontend/Builder.h"
#include "compiler/jit/LinkObject.h"
#include "compiler/jit/LiveVm.h"
#include "compiler/passes/Pipeline.h"
#include "runtime/boot/Processor.h"
#include "runtime/loader/Loader.h"
#include "runtime/support/Concat.h"

#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

extern "C" {
using Constructor = void (*)();
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): see Gather.ld
extern const Constructor __start_jaot_jit_constructors[], __stop_jaot_jit_constructors[];
}

namespace jaot::jit {
namespace {

/// What lasts from one compilation to the next.
struct Compiler {
  CompileOptions options;
  std::unique_ptr<llvm::TargetMachine> quickTarget;
  std::unique_ptr<llvm::TargetMachine> optimizingTarget;
  std::optional<Hierarchy> hierarchy;

  /// For the calls that the interpreter has not seen: those in methods that the executable has code for.
  const Hierarchy &classes(const Program &program, Tier tier) {
    static const Hierarchy none;
    if (!hierarchy && tier == Tier::Optimized)
      hierarchy.emplace(program);
    return hierarchy ? *hierarchy : none;
  }
};

constinit Compiler *compiler = nullptr;

/// AVX-512 is left out, as it slows some processors down.
std::string hostProcessor() {
  unsigned level = std::min(processorLevel(), 3U);
  return level == 1 ? "x86-64" : concat("x86-64-v", level);
}

/// Quick code goes on counting its calls.
void insertCountdown(ir::Unit &unit, llvm::Function &function, Candidate &candidate) {
  ir::Builder builder(unit);
  auto pointerTo = [&](void *address) {
    return builder.CreateIntToPtr(builder.getInt64(reinterpret_cast<uintptr_t>(address)), unit.pointerType);
  };
  llvm::BasicBlock::iterator start = function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca();
  builder.SetInsertPoint(start);
  llvm::Value *countdown = pointerTo(&candidate.countdown);
  llvm::Value *left =
      builder.CreateSub(builder.CreateLoad(builder.getInt32Ty(), countdown), builder.getInt32(1));
  builder.CreateStore(left, countdown);
  builder.SetInsertPoint(llvm::SplitBlockAndInsertIfThen(
      builder.CreateIsNeg(left), start, false, llvm::MDBuilder(unit.context).createUnlikelyBranchWeights()));
  builder.SetCurrentDebugLocation(unit.location(function.getSubprogram(), 0));
  builder.call(ir::Entry::HotMethod, pointerTo(&candidate));
}

llvm::Error emitAndLink(ir::Unit &unit, llvm::TargetMachine &target, llvm::Function &function,
                        Compilation &compilation) {
  std::string problems;
  if (llvm::raw_string_ostream out(problems); llvm::verifyFunction(function, &out))
    return llvm::createStringError("invalid IR: " + problems);
  llvm::SmallString<0> object;
  llvm::raw_svector_ostream out(object);
  ir::generateCode(unit.module, target, OutputKind::Object, out);

  llvm::StringMap<CodeAddress> methods;
  unit.forEachDirectCallee(
      [&](const Method &method, const llvm::Function &callee) { methods[callee.getName()] = method.code; });
  return linkObject(object, function.getName(), methods, compilation);
}

} // namespace

std::optional<std::string> startCompiler() {
  for (Constructor constructor : std::span(__start_jaot_jit_constructors, __stop_jaot_jit_constructors))
    constructor();
  auto abandon = [](void *, const char *reason, bool) { abandonCompiler(reason); };
  llvm::install_fatal_error_handler(abandon);
  llvm::install_bad_alloc_error_handler(abandon);

  CompileOptions options{.cpu = hostProcessor()};
  if (llvm::Error error = ir::initializeCodeGenerator(options))
    return llvm::toString(std::move(error));
  compiler =
      new Compiler{options, ir::makeTarget(options, Tier::Quick), ir::makeTarget(options, Tier::Optimized)};
  return std::nullopt;
}

std::optional<std::string> compile(Compilation &compilation) {
  Method *method = &compilation.candidate.method;
  Tier tier = compilation.level == Level::Quick ? Tier::Quick : Tier::Optimized;
  llvm::TargetMachine &target = tier == Tier::Quick ? *compiler->quickTarget : *compiler->optimizingTarget;
  LiveVm vm(compilation);
  Program program;
  program.profile = Profile([&](const Method &each) { return vm.countsOf(each); });

  ir::Unit unit("java", target.createDataLayout(), false, vm);
  unit.module.setTargetTriple(target.getTargetTriple());
  unit.context.setDiscardValueNames(true);
  if (compilation.loop)
    unit.restrictToLoop(*method, *compilation.loop);
  llvm::Function &function = *unit.definitionOf(*method);

  ir::Pipeline pipeline(unit, target, tier, program, compiler->options);
  pipeline.translate({&method, 1});
  pipeline.optimizeJava(compiler->classes(program, tier));
  pipeline.lowerTypes();

  std::optional<std::string> failure;
  vm.whileNotReading([&] {
    if (tier == Tier::Quick && !compilation.loop)
      insertCountdown(unit, function, compilation.candidate);
    pipeline.optimize();
    pipeline.lower();
    if (llvm::Error error = emitAndLink(unit, target, function, compilation))
      failure = llvm::toString(std::move(error));
  });
  return failure;
}

} // namespace jaot::jit
