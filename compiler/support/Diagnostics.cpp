#include "compiler/support/Diagnostics.h"

#include <llvm/Support/Process.h>
#include <llvm/Support/WithColor.h>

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
  llvm::errs() << concat('\r', text, "\033[K");
}

int runTool(FunctionRef<void()> body) {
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
