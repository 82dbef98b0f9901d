#pragma once

#include <string_view>

namespace jaot {

/// Ends the process over a fault in jaot itself, or a state that Java cannot express.
[[noreturn]] void fatal(std::string_view message);

} // namespace jaot
