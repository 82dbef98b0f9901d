#include "compiler/support/Diagnostics.h"

#include <llvm/Support/Process.h>
#include <llvm/Support/Signals.h>
#include <llvm/Support/WithColor.h>

#include <csignal>
#include <cstdio>
#include <mutex>

namespace jaot {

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
  std::signal(SIGXFSZ, SIG_IGN); // Writing past `ulimit -f` then fails as it does on a full disk.
  // LLVM is built without exceptions, and would report this as a crash.
  llvm::install_bad_alloc_error_handler([](void *, const char *, bool) {
    llvm::sys::RunInterruptHandlers();
    std::fputs("jaot: error: out of memory\n", stderr);
    std::_Exit(Failure::badInput);
  });
  Failure failure;
  try {
    body();
    showProgress("");
    return 0;
  } catch (const Failure &thrown) {
    failure = thrown;
  } catch (const std::bad_alloc &) {
    failure.message = "out of memory";
  }
  showProgress("");
  llvm::WithColor::error(llvm::errs(), "jaot") << failure.message << '\n';
  return failure.status;
}

} // namespace jaot
