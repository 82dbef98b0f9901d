// The interpreter's part of -Xstats.
#include "runtime/interpreter/Routine.h"
#include "runtime/jit/CompileQueue.h"
#include "runtime/loader/Module.h"

#include <algorithm>
#include <cinttypes>
#include <cstdio>

namespace jaot {

using interpreter::Routine;

namespace {

/// Calls and back edges that take the interpreter about a second.
constexpr uint64_t workOfASecond = 30'000'000;

uint64_t workOf(const Routine *routine) { return routine->calls + routine->backEdges; }
bool isJdk(const Routine *routine) { return routine->method->holder->module->isJdk; }

void printAdvice(std::span<const Routine *const> busiestFirst) {
  uint64_t work = 0;
  for (const Routine *routine : busiestFirst)
    work += workOf(routine);
  if (work < workOfASecond || jit::isWatching())
    return;
  std::fprintf(
      stderr,
      "note: the interpreter made %" PRIu64 " million calls and loop iterations, %" PRIu64
      "%% of them in %s\n"
      "note: to run that as machine code, build with --jit; or build with --profile-generate, run the "
      "program, and build again with --profile-use\n",
      work / 1'000'000, workOf(busiestFirst.front()) * 100 / work,
      busiestFirst.front()->method->externalName().c_str());
}

} // namespace

void printInterpreterStatistics() {
  std::vector<const Routine *> routines;
  interpreter::forEachRoutine([&](const Routine &routine) { routines.push_back(&routine); });
  std::ranges::sort(routines, std::greater(), workOf);

  std::fprintf(stderr, "interpreted methods: %zu, of the program: %td\n", routines.size(),
               std::ranges::count(routines, false, isJdk));
  if (!routines.empty())
    std::fprintf(stderr, "%12s %12s  %-7s  %s\n", "calls", "back edges", "origin", "method");
  for (const Routine *routine : routines)
    std::fprintf(stderr, "%12" PRIu64 " %12" PRIu64 "  %-7s  %s\n", routine->calls, routine->backEdges,
                 isJdk(routine) ? "jdk" : "program", routine->method->externalName().c_str());
  jit::printCompilerStatistics();
  printAdvice(routines);
}

} // namespace jaot
