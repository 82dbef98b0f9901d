// Names each stage of a build for the progress display and for a crash, and times it for --report.
#pragma once

#include "compiler/support/Diagnostics.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/PrettyStackTrace.h>

#include <chrono>
#include <vector>

namespace jaot {

struct StageTime {
  const char *name;
  std::chrono::duration<double> elapsed;
};

class Stages {
public:
  template <class Action>
  auto run(const char *name, Action &&action) {
    showProgress(name);
    llvm::PrettyStackTraceFormat crashNote("While %s", name);
    auto start = std::chrono::steady_clock::now();
    llvm::scope_exit record([&] { times.push_back({name, std::chrono::steady_clock::now() - start}); });
    return action();
  }

  std::vector<StageTime> times;
};

} // namespace jaot
