#include "compiler/support/Diagnostics.h"

#include <llvm/Support/Process.h>
#include <llvm/Support/Signals.h>
#include <llvm/Support/WithColor.h>

#include <csignal>
#include <cstdio>
#include <mutex>

namespace jaot {
namespace {

constexpr const char *outOfMemory = "out of memory\n  note: raise the limit (ulimit -v), or try -j1";

/// LLVM is built without exceptions, so nothing can be thrown through it.
[[noreturn]] void exitForLackOfMemory() {
  llvm::sys::RunInterruptHandlers();
  std::fprintf(stderr, "jaot: error: %s\n", outOfMemory);
  std::_Exit(Failure::badInput);
}

/// Left alone, each of these would be reported as a crash.
void treatShortagesAsErrors() {
  std::signal(SIGXFSZ, SIG_IGN); // Writing past `ulimit -f` then fails as it does on a full disk.
  llvm::install_bad_alloc_error_handler([](void *, const char *, bool) { exitForLackOfMemory(); });
  llvm::install_fatal_error_handler([](void *, const char *reason, bool) {
    if (std::string_view(reason).starts_with("pthread_create failed"))
      exitForLackOfMemory();
    std::fprintf(stderr, "jaot: internal error: %s\n", reason);
  });
}

} // namespace

void printWarning(std::string_view message) {
  showProgress("");
  llvm::WithColor::warning(llvm::errs(), "jaot") << message << '\n';
}

void showProgress(std::string_view text) {
  static const bool isTerminal = llvm::sys::Process::StandardErrHasColors();
  static constinit std::mutex mutex;
  if (!isTerminal)
    return;
  std::scoped_lock lock(mutex);
  // Without wrapping, so that a narrow terminal keeps to one line too.
  llvm::errs() << concat("\r\033[?7l", text, "\033[?7h\033[K");
}

int runTool(FunctionRef<void()> body) {
  treatShortagesAsErrors();
  Failure failure;
  try {
    body();
    showProgress("");
    return 0;
  } catch (const Failure &thrown) {
    failure = thrown;
  } catch (const std::bad_alloc &) {
    failure.message = outOfMemory;
  }
  showProgress("");
  llvm::WithColor::error(llvm::errs(), "jaot") << failure.message << '\n';
  return failure.status;
}

} // namespace jaot
