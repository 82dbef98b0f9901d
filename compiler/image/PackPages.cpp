#include "compiler/image/PackPages.h"

#include "compiler/support/Bytes.h"
#include "runtime/boot/BootState.h"
#include "runtime/support/Concat.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Compression.h>
#include <llvm/Support/Parallel.h>

namespace jaot {

PagePacker::PagePacker(std::span<const Stretch> stretches, uintptr_t tableAddress)
    : tableAddress(tableAddress) {
  for (Stretch stretch : stretches)
    for (uintptr_t start = stretch.start; start < stretch.end; start += PackedChunk::largestSize)
      chunks.push_back({static_cast<uint32_t>(start),
                        std::min(static_cast<uint32_t>(stretch.end - start), PackedChunk::largestSize)});
  bootState().packedChunks = {reinterpret_cast<const PackedChunk *>(tableAddress),
                              static_cast<uint32_t>(chunks.size())};
}

std::string PagePacker::pack(std::string_view contents) && {
  constexpr int level = 3;
  std::vector<llvm::StringRef> pieces;
  for (const PackedChunk &chunk : chunks) {
    pieces.emplace_back(contents.substr(0, chunk.size));
    contents.remove_prefix(chunk.size);
  }
  std::vector<llvm::SmallVector<uint8_t, 0>> frames(chunks.size());
  llvm::parallelFor(0, chunks.size(), [&](size_t index) {
    llvm::compression::zstd::compress(llvm::arrayRefFromStringRef(pieces[index]), frames[index], level);
  });

  std::string allFrames;
  for (auto [chunk, frame] : llvm::zip(chunks, frames)) {
    chunk.frameAddress = tableAddress + chunks.size() * sizeof(PackedChunk) + allFrames.size();
    chunk.frameSize = frame.size();
    allFrames += asText(frame);
  }
  return concat(asText(bytesOfArray(chunks)), allFrames);
}

} // namespace jaot
