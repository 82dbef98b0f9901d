// @files, in the syntax of the `java` launcher, which is not that of a shell or of clang.
#pragma once

#include <string>
#include <vector>

namespace jaot {

std::vector<std::string> splitArgumentFile(std::string_view text);

/// Replaces each @file by its words, which are not expanded again; "@@x" stands for "@x".
std::vector<std::string> expandArgumentFiles(const std::vector<std::string> &arguments,
                                             std::vector<std::string> &filesRead);

} // namespace jaot
