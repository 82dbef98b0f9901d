// Makes an executable's symbol table small, and easy to read in a profiler.
#pragma once

#include <string>

namespace jaot {

/// Keeps only functions, and takes the parameters off each name.
std::string withShortSymbols(std::string_view executable);

} // namespace jaot
