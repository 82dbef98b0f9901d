// --report: what takes an executable's space, and what took the build's time.
#pragma once

#include "compiler/analysis/PackUse.h"
#include "compiler/driver/CompileMethods.h"
#include "compiler/driver/Stages.h"
#include "compiler/inputs/ClassPath.h"

namespace jaot {

struct BuildResult {
  const ClassPath &classPath;
  const Program &program;
  const PackUse &use;
  const Buffers &units;
  std::string_view executable;
};

/// The current store is the executable's.
void printReport(const BuildResult &build, const Stages &stages);

} // namespace jaot
