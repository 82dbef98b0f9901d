// The order of the pack's classes in the snapshot. With those that most programs use together at the front, a
// run touches few pages, and the rest is one stretch that an executable can keep compressed.
#pragma once

#include <string>
#include <vector>

namespace jaot {

/// The classes to put first, by internal name. The pack is planned and the heap is frozen.
std::vector<std::string> findCommonClasses();

} // namespace jaot
