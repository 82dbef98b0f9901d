// A zip file's central directory. Jars are embedded as they are and their classes read in place, which takes
// each entry's position; zip libraries do not tell it.
#pragma once

#include "runtime/store/StoreFormat.h"

#include <string>
#include <vector>

namespace jaot {

/// A file of a jar or folder.
struct Member {
  std::string path; // A folder's ends in a slash.
  std::span<const uint8_t> data;
  uint64_t size = 0; // Unpacked.
  Packing packing = Packing::None;
};

/// Takes zip64 too, and anything in front of the archive, such as a launch script. `name` is for failures.
std::vector<Member> readZipDirectory(std::span<const uint8_t> zip, std::string_view name);

} // namespace jaot
