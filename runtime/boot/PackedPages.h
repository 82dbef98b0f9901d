// Stretches of the snapshot that a program is unlikely to touch are not mapped. The executable has them
// compressed, in small chunks, and the fault at the first touch of one puts it in place.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace jaot {

/// BootState::packedChunks is a table of these, in address order.
struct PackedChunk {
  static constexpr uint32_t largestSize = 16 << 10;

  uint32_t address; // Whole pages.
  uint32_t size;
  uint32_t frameAddress; // One zstd frame.
  uint32_t frameSize;
};

/// For the handler of a fault. False if no chunk has this address.
bool unpackPagesAt(const void *address);
/// For memory that the kernel is about to use, which would fail the call instead of faulting.
void unpackPagesOf(std::span<const std::byte> memory);
/// For foreign code, which may take over the handler or block the signal.
void unpackAllPages();

/// For -Xstats.
void printPackedPageStatistics();

} // namespace jaot
