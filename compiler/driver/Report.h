// --report: what takes an executable's space, and what took the build's time.
#pragma once

#include "compiler/analysis/PackUse.h"
#include "compiler/driver/Stages.h"
#include "compiler/inputs/ClassPath.h"

namespace jaot {

/// In seconds of a thread.
using CompileTimes = llvm::DenseMap<const Class *, double>;
/// Shares a unit's time among its methods by the size of their bytecode.
void addCompileTime(CompileTimes &times, std::span<Method *const> methods, double seconds);

struct BuildResult {
  const ClassPath &classPath;
  const Program &program;
  const PackUse &use;
  const CompileTimes &compileTimes;
  std::string_view linked; // With its symbols in full.
  std::string_view executable;
};

/// The current store is the executable's.
void printReport(const BuildResult &build, const Stages &stages);

} // namespace jaot
