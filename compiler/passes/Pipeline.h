// The stages that a unit's IR goes through, on the way from bytecode to the code generator.
#pragma once

#include "compiler/analysis/Hierarchy.h"
#include "compiler/backend/Compile.h"
#include "compiler/frontend/Unit.h"

#include <llvm/Passes/PassBuilder.h>

namespace jaot::ir {

class Pipeline {
public:
  Pipeline(Unit &unit, TargetMachine &target, Tier tier, const Program &program,
           const CompileOptions &options);

  // The stages that read the VM. After them, the IR alone decides the object file.
  void translate(std::span<Method *const> methods);
  void optimizeJava(const Hierarchy &hierarchy);
  void lowerTypes();

  void optimize();
  void lower();

private:
  FunctionPassManager parse(StringRef passes);
  void run(FunctionPassManager &passes, Function &function);

  Unit &unit;
  TargetMachine &target;
  Tier tier;
  const Program &program;
  const CompileOptions &options;
  std::vector<std::pair<Method *, Function *>> functions;

  // In the order that lets each be destroyed before those it points to.
  LoopAnalysisManager loopAnalyses;
  FunctionAnalysisManager functionAnalyses;
  CGSCCAnalysisManager callGraphAnalyses;
  ModuleAnalysisManager moduleAnalyses;
  PassBuilder passBuilder;
};

} // namespace jaot::ir
