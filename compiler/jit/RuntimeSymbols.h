// The addresses of the runtime's functions, by the names that compiled code has for them.
#pragma once

#include <cstdint>
#include <string_view>

namespace jaot::jit {

/// Zero if there is none of that name.
uintptr_t findRuntimeSymbol(std::string_view name);

} // namespace jaot::jit
