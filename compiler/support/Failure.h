// How a build stops: one message for the user, which `main` prints. It is never thrown through LLVM.
#pragma once

#include "runtime/support/Concat.h"

#include <optional>

namespace jaot {

struct Failure {
  static constexpr int badInput = 1;
  static constexpr int badUsage = 2;

  std::string message;
  int status = badInput;
};

template <class... Parts>
[[noreturn]] void fail(const Parts &...parts) {
  throw Failure{concat(parts...)};
}

template <class... Parts>
[[noreturn]] void failUsage(const Parts &...parts) {
  throw Failure{concat(parts...), Failure::badUsage};
}

inline void failOn(const std::optional<std::string> &message) {
  if (message)
    fail(*message);
}

} // namespace jaot
