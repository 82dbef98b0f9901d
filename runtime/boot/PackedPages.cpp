// This runs in a signal handler, whatever locks of the VM the thread holds, so it shares nothing with the
// store.
#include "runtime/boot/PackedPages.h"

#include "runtime/boot/BootState.h"
#include "runtime/heap/Layout.h"
#include "runtime/support/Fatal.h"

#define ZSTD_STATIC_LINKING_ONLY

#include <algorithm>
#include <bitset>
#include <cstdio>
#include <mutex>
#include <sys/mman.h>
#include <zstd.h>

namespace jaot {
namespace {

using layout::pageSize;

constinit std::mutex lock;
constinit ZSTD_DCtx *context = nullptr;
constinit std::bitset<(layout::snapshotEnd - layout::snapshotMetadata) / pageSize>
    isUnpacked; // By first page.

void *mapMemory(size_t size, int flags) {
  void *memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
  if (memory == MAP_FAILED)
    fatal("there is not enough memory to unpack the snapshot");
  return memory;
}

void unpack(const PackedChunk &chunk) {
  std::lock_guard guard(lock);
  auto isDone = isUnpacked[(chunk.address - layout::snapshotMetadata) / pageSize];
  if (isDone)
    return;
  if (!context)
    context = ZSTD_initStaticDCtx(mapMemory(ZSTD_estimateDCtxSize(), 0), ZSTD_estimateDCtxSize());
  // Other threads must not see it half done, so it is moved into place at the end.
  void *pages = mapMemory(chunk.size, MAP_POPULATE);
  if (ZSTD_decompressDCtx(context, pages, chunk.size, reinterpret_cast<const void *>(chunk.frameAddress),
                          chunk.frameSize) != chunk.size)
    fatal("the snapshot in this executable is damaged");
  if (mremap(pages, chunk.size, chunk.size, MREMAP_MAYMOVE | MREMAP_FIXED, uintptr_t{chunk.address}) ==
      MAP_FAILED)
    fatal("there is not enough memory to unpack the snapshot");
  isDone = true;
}

/// Returns whether any chunk has a part of this range.
bool unpackBetween(uintptr_t start, uintptr_t end) {
  CompactSpan<const PackedChunk> chunks = bootState().packedChunks;
  const PackedChunk *first =
      std::ranges::upper_bound(chunks, start, {}, [](auto &chunk) { return chunk.address + chunk.size; });
  const PackedChunk *last = std::ranges::lower_bound(first, chunks.end(), end, {}, &PackedChunk::address);
  std::for_each(first, last, unpack);
  return first != last;
}

} // namespace

bool unpackPagesAt(const void *address) {
  auto start = reinterpret_cast<uintptr_t>(address);
  return layout::inSnapshot(start) && unpackBetween(start, start + 1);
}

void unpackPagesOf(std::span<const std::byte> memory) {
  if (auto start = reinterpret_cast<uintptr_t>(memory.data()); layout::inSnapshot(start))
    unpackBetween(start, start + memory.size());
}

void unpackAllPages() { unpackBetween(layout::snapshotMetadata, layout::snapshotEnd); }

void printPackedPageStatistics() {
  std::fprintf(stderr, "packed chunks of the snapshot: %u, unpacked: %zu\n", bootState().packedChunks.size(),
               isUnpacked.count());
}

} // namespace jaot
