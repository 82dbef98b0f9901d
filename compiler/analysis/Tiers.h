// How much effort each method is worth.
#pragma once

#include "compiler/analysis/Program.h"

#include <optional>

namespace jaot {

/// Empty for a method that is left to the interpreter, which is never one of the application's.
std::optional<Tier> chooseTier(const Method &method, ProgramKind kind);

} // namespace jaot
