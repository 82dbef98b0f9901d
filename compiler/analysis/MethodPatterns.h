// Names for sets of the pack's methods: "class.method", where either part may end in "*".
#pragma once

#include "runtime/loader/Class.h"

#include <vector>

namespace jaot {

bool matches(std::string_view pattern, const Method &method);
std::vector<Method *> methodsMatching(std::string_view pattern);

} // namespace jaot
