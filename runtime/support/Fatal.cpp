#include "runtime/support/Fatal.h"

#include <cstdio>
#include <cstdlib>

namespace jaot {

void fatal(std::string_view message) {
  std::fprintf(stderr, "jaot: fatal error: %.*s\n", static_cast<int>(message.size()), message.data());
  std::abort();
}

} // namespace jaot
