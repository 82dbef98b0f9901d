#include "runtime/loader/Metadata.h"

#include "runtime/heap/Layout.h"
#include "runtime/loader/NameTable.h"
#include "runtime/loader/Slack.h"
#include "runtime/support/Fatal.h"

#include <bit>
#include <cstring>
#include <mutex>
#include <sys/mman.h>
#include <unordered_map>
#include <utility>

namespace jaot {
namespace {

/// Free space, claimed from its low end.
struct Range {
  uintptr_t top;
  uintptr_t end;

  void *tryClaim(size_t size, size_t alignment) {
    uintptr_t start = (top + alignment - 1) & ~(alignment - 1);
    if (start + size > end)
      return nullptr;
    top = start + size;
    return reinterpret_cast<void *>(start);
  }
};

struct Region {
  Range free;
  Range cold; // The rest of the latest run of cold metadata.
};

/// Lies at the start of the snapshot's metadata.
struct SnapshotHeader {
  Region region;
  Range classes;
  Range members;
  Compact<void> slots[static_cast<size_t>(Subsystem::Count)];
};

struct FreeBlock {
  FreeBlock *next;
};

constexpr size_t blockAlignment = 8;
constexpr size_t coldRunSize = size_t{64} << 10;
constexpr size_t smallestBlock = 16;
constexpr size_t smallestChunk = 1024;

// Not the VM's Mutex, whose waiters are safe: nothing here may be a safepoint.
constinit std::mutex mutex;
constinit MetadataMode mode = MetadataMode::RunTime;
constinit Region runTimeRegion{.free = {layout::runTimeMetadata, layout::runTimeMetadata}};
constinit FreeBlock *freeBlocks[32] = {}; // By the logarithm of their size.

SnapshotHeader &header() { return *reinterpret_cast<SnapshotHeader *>(layout::snapshotMetadata); }

Range mapRegion(uintptr_t start, uintptr_t end) {
  void *wanted = reinterpret_cast<void *>(start);
  if (mmap(wanted, end - start, PROT_READ | PROT_WRITE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1, 0) != wanted)
    fatal("cannot reserve the address range for class metadata");
  return {start, end};
}

bool isBuildTime() { return mode != MetadataMode::RunTime; }

Region &currentRegion() { return isBuildTime() ? header().region : runTimeRegion; }

void *claimInSnapshot(Range &range, size_t size, size_t alignment) {
  void *block = range.tryClaim(size, alignment);
  if (!block)
    fatal("out of memory for class metadata");
  return block;
}

/// The run-time region is mapped as it fills, so that it fits under `ulimit -v`.
void *claim(size_t size) {
  constexpr size_t growth = size_t{4} << 20;
  Range &free = currentRegion().free;
  if (isBuildTime())
    return claimInSnapshot(free, size, blockAlignment);
  for (;;) {
    if (void *block = free.tryClaim(size, blockAlignment))
      return block;
    if (free.end == layout::runTimeMetadataEnd)
      fatal("out of memory for class metadata");
    free.end = mapRegion(free.end, free.end + growth).end;
  }
}

void *claimCold(size_t size, size_t alignment) {
  Range &cold = currentRegion().cold;
  if (void *block = cold.tryClaim(size, alignment))
    return block;
  if (size > coldRunSize / 32)
    return claim(size);
  auto start = reinterpret_cast<uintptr_t>(claim(coldRunSize));
  cold = {start, start + coldRunSize};
  return cold.tryClaim(size, alignment);
}

size_t blockSizeFor(size_t size) { return std::bit_ceil(std::max(size, smallestBlock)); }

std::unordered_map<std::string_view, Symbol> &sharedSymbols() {
  static auto &symbols = *new std::unordered_map<std::string_view, Symbol>;
  return symbols;
}

} // namespace

void initializeMetadata(MetadataMode chosen) {
  mode = chosen;
  if (mode == MetadataMode::Fresh) {
    mapRegion(layout::snapshotMetadata, layout::snapshotHeap);
    header().region.free = {layout::snapshotMetadata + sizeof(SnapshotHeader), layout::snapshotClasses};
    header().classes = {layout::snapshotClasses, layout::snapshotMembers};
    header().members = {layout::snapshotMembers, layout::snapshotHeap};
  }
}

void *allocateMetadata(size_t size) {
  std::lock_guard lock(mutex);
  return claim(size);
}

std::span<const uint8_t> snapshotMetadataBytes(uintptr_t region) {
  const Range &free = region == layout::snapshotClasses   ? header().classes
                      : region == layout::snapshotMembers ? header().members
                                                          : header().region.free;
  return {reinterpret_cast<const uint8_t *>(region), free.top - region};
}

size_t snapshotMetadataSize() {
  size_t size = 0;
  for (uintptr_t region : {layout::snapshotMetadata, layout::snapshotClasses, layout::snapshotMembers})
    size += snapshotMetadataBytes(region).size();
  return size;
}

size_t metadataSize() { return snapshotMetadataSize() + (runTimeRegion.free.top - layout::runTimeMetadata); }

void leaveSlackInMetadata(size_t alignment) {
  constexpr size_t crowded = size_t{64} << 20; // A program this large may need the room.
  std::lock_guard lock(mutex);
  if (mode != MetadataMode::Continued || snapshotMetadataSize() > crowded)
    return;
  claimInSnapshot(header().classes, 0, alignment);
}

Compact<void> &persistentSlot(Subsystem subsystem) { return header().slots[static_cast<size_t>(subsystem)]; }

void *allocateReclaimable(size_t size) {
  size = blockSizeFor(size);
  std::lock_guard lock(mutex);
  FreeBlock *&list = freeBlocks[std::countr_zero(size)];
  if (!list)
    return claim(size);
  return std::memset(std::exchange(list, list->next), 0, size);
}

void freeReclaimable(void *block, size_t size) {
  std::lock_guard lock(mutex);
  FreeBlock *&list = freeBlocks[std::countr_zero(blockSizeFor(size))];
  list = new (block) FreeBlock{list};
}

uint32_t hashName(std::string_view name) {
  constexpr uint64_t multiplier = 0x9E37'79B9'7F4A'7C15;
  uint64_t hash = name.size();
  auto mix = [&](uint64_t word) { hash = (std::rotl(hash, 29) ^ word) * multiplier; };
  uint64_t word = 0;
  for (; name.size() >= sizeof(word); name.remove_prefix(sizeof(word))) {
    std::memcpy(&word, name.data(), sizeof(word));
    mix(word);
  }
  for (char c : name)
    word = word << 8 | static_cast<uint8_t>(c);
  mix(word);
  return static_cast<uint32_t>((hash ^ hash >> 32) * multiplier >> 32);
}

struct MetadataArena::Chunk {
  Compact<Chunk> next;
  uint32_t size;
  Range free;

  static Chunk *make(size_t payload, Chunk *next) {
    size_t size = blockSizeFor(std::max(sizeof(Chunk) + payload, smallestChunk));
    void *block = allocateReclaimable(size);
    auto start = reinterpret_cast<uintptr_t>(block);
    return new (block) Chunk{next, static_cast<uint32_t>(size), {start + sizeof(Chunk), start + size}};
  }
};

MetadataArena MetadataArena::reclaimable() {
  MetadataArena arena;
  arena.chunks = Chunk::make(0, nullptr);
  return arena;
}

void *MetadataArena::allocateHot(size_t size) {
  if (chunks)
    return allocateInChunk(size, blockAlignment);
  std::lock_guard lock(mutex);
  return isBuildTime() ? claimInSnapshot(header().classes, size, blockAlignment) : claim(size);
}

void *MetadataArena::allocateMembers(size_t size, size_t alignment) {
  if (!isBuildTime())
    return allocateCold(size, alignment);
  std::lock_guard lock(mutex);
  return claimInSnapshot(header().members, size, alignment);
}

void *MetadataArena::allocateCold(size_t size, size_t alignment) {
  if (chunks)
    return allocateInChunk(size, alignment);
  std::lock_guard lock(mutex);
  return claimCold(size, alignment);
}

void *MetadataArena::allocateInChunk(size_t size, size_t alignment) {
  if (void *block = chunks->free.tryClaim(size, alignment))
    return block;
  chunks = Chunk::make(size, chunks);
  return chunks->free.tryClaim(size, alignment);
}

Symbol MetadataArena::makeSymbol(std::string_view text) {
  if (isBuildTime())
    if (auto known = sharedSymbols().find(text); known != sharedSymbols().end())
      return known->second;
  auto *copy = new (allocateCold(sizeof(Symbol::Text) + text.size() + 1, alignof(Symbol::Text)))
      Symbol::Text{static_cast<uint16_t>(text.size())};
  text.copy(reinterpret_cast<char *>(copy + 1), text.size());
  Symbol symbol{copy};
  if (isBuildTime())
    shareSymbol(symbol);
  return symbol;
}

void MetadataArena::release() {
  for (Chunk *chunk = std::exchange(chunks, nullptr); chunk;) {
    Chunk *next = chunk->next;
    freeReclaimable(chunk, chunk->size);
    chunk = next;
  }
}

void shareSymbol(Symbol symbol) { sharedSymbols().try_emplace(symbol.view(), symbol); }

} // namespace jaot
