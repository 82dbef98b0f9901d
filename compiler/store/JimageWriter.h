// Writes the format that runtime/store/Jimage.h reads.
#pragma once

#include "runtime/store/Jimage.h"

#include <vector>

namespace jaot {

void sortByName(std::vector<JimageResource> &resources);

/// Adds the folders of the jrt file system. The result does not depend on the resources' order.
std::string writeJimage(std::vector<JimageResource> resources);

} // namespace jaot
