// The compiler's thread, and what waits for it. It starts with the first request, and has no
// java.lang.Thread.
#pragma once

#include "runtime/jit/Candidate.h"

namespace jaot::jit {

/// The executable was built with --jit, and -Xint was not given.
bool hasCompiler();

/// Under -Xbatch, waits until it is done.
void requestCompilation(Candidate &candidate, Level level);

/// A compilation keeps its classes loaded, so a collection that the program asks for waits until none is
/// under way. Making one is a safepoint.
class CompilerPause {
public:
  CompilerPause();
  ~CompilerPause();
  CompilerPause(const CompilerPause &) = delete;
  CompilerPause &operator=(const CompilerPause &) = delete;
};

/// With the world stopped, before their classes are unloaded.
void dropRequestsOfDeadClasses();

/// A line of -verbose:jit.
void report(std::string_view message);
/// The compiler's part of -Xstats.
void printCompilerStatistics();

} // namespace jaot::jit
