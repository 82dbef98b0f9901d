// Rewrites a class file, without loss, in a form that compresses to about 70% as much.
//
// A class file's indexes and offsets defeat a compressor: they are all different, and they break up each run
// of instructions. Here like items are gathered in streams, and most indexes and offsets are predicted.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace jaot {

/// Empty if these bytes are not a class file that would come back exactly.
std::string splitClassFile(std::span<const uint8_t> file);
/// One form for several split classes, in which like streams lie together.
std::string mergeStreams(std::span<const std::string> splitClasses);

struct PlaceInMerge {
  size_t index = 0;
  size_t count = 1;
};

/// False unless the streams give exactly the size of the target.
[[nodiscard]] bool joinClassFile(std::span<const uint8_t> streams, std::span<uint8_t> target,
                                 PlaceInMerge place = {});

} // namespace jaot
