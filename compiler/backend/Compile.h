// From planned methods to object files. The heap is frozen by now, and the VM is only read.
#pragma once

#include "compiler/analysis/Program.h"

#include <llvm/Support/Error.h>

#include <functional>
#include <memory>

namespace llvm {
class MemoryBuffer;
} // namespace llvm

namespace jaot {

enum class OptimizationLevel : uint8_t { O0, O2, O3, Os };
enum class OutputKind : uint8_t { Object, Assembly, LlvmIr };

struct CompileOptions {
  OptimizationLevel level = OptimizationLevel::O2;
  OutputKind output = OutputKind::Object;
  std::string cpu = "x86-64-v3";
  bool debugInfo = false;
  bool insertsCounters = false; // Then all is of the quick tier, where each method counts for itself.
  unsigned jobs = 0;            // Zero for all processors.
  /// With LlvmIr: the stage to stop after, one of compileStages(). Empty for the last.
  std::string dumpAfter;
  /// Empty for no cache.
  std::string cacheDirectory;
  std::function<void(size_t done, size_t total)> onProgress;
  /// Called for one unit at a time, in no fixed order.
  std::function<void(std::span<Method *const> methods, double seconds)> onUnitCompiled;
};

std::span<const char *const> compileStages();

/// One buffer for each unit of methods, in an order and with contents that do not depend on `jobs`.
llvm::Expected<std::vector<std::unique_ptr<llvm::MemoryBuffer>>>
compileProgram(const Program &program, const CompileOptions &options);

/// The global symbol of a compiled method.
std::string symbolOf(const Method &method);

} // namespace jaot
