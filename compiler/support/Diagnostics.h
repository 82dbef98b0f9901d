// What the tools print on standard error.
#pragma once

#include "compiler/support/Failure.h"
#include "runtime/support/FunctionRef.h"

namespace jaot {

/// Between a message and what to do about it.
constexpr std::string_view note = "\n  note: ";

void printWarning(std::string_view message);

template <class... Parts>
void warn(const Parts &...parts) {
  printWarning(concat(parts...));
}

/// Rewrites one line of a terminal, and prints nothing anywhere else. Empty text clears it.
void showProgress(std::string_view text);

/// The body of a tool's `main`: prints the Failure that it throws, and gives the exit status.
int runTool(FunctionRef<void()> body);

} // namespace jaot
