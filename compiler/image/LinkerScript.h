// Where the linker puts code, the snapshot and the store.
#pragma once

#include "compiler/image/ImageObject.h"

namespace jaot {

std::string linkerScript(std::span<const ImageSection> mapped);

} // namespace jaot
