// Writes what runtime/boot/PackedPages.h reads: a table of chunks, and then their frames.
#pragma once

#include "compiler/image/Stretch.h"
#include "runtime/boot/PackedPages.h"

#include <string>
#include <vector>

namespace jaot {

class PagePacker {
public:
  /// Notes in the snapshot where the table will lie.
  PagePacker(std::span<const Stretch> stretches, uintptr_t tableAddress);

  /// Takes the stretches end to end, as the linker has filled them in.
  std::string pack(std::string_view contents) &&;

private:
  std::vector<PackedChunk> chunks;
  uintptr_t tableAddress;
};

} // namespace jaot
