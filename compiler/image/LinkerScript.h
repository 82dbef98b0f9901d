// Where the linker puts code, the snapshot and the store.
#pragma once

#include <string>

namespace jaot {

std::string linkerScript();

} // namespace jaot
