#include "runtime/heap/Space.h"

#include "runtime/boot/Options.h"
#include "runtime/support/Fatal.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <sys/mman.h>
#include <utility>

namespace jaot::gc {

constinit Space space;

namespace {

constexpr size_t hugePageSize = 2 * megabyte;
/// A program that stays below this would spend more on zeroing a huge page than on faulting in small ones.
constexpr Address hugePagesFrom = layout::heap + hugePageSize;
constexpr size_t leastGrowth = 16 * megabyte;
constexpr size_t largeHeap = 128 * megabyte;

struct Range {
  Address start;
  size_t size;
};

/// A part of the heap, and the parts of the tables that describe it.
std::array<Range, 3> withTables(Address start, Address end) {
  size_t size = end - start;
  return {{{start, size},
           {addressOf(&objectStartsAt(start)), size / cardSize * sizeof(uint64_t)},
           {addressOf(&lineMarkAt(start)), size / lineSize}}};
}

bool mapFixed(Range range) {
  return mmap(memoryAt(range.start), range.size, PROT_READ | PROT_WRITE,
              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1,
              0) == memoryAt(range.start);
}

bool mapWithTables(Address start, Address end) {
  std::array ranges = withTables(start, end);
  for (size_t i = 0; i < ranges.size(); ++i) {
    if (mapFixed(ranges[i]))
      continue;
    while (i--)
      munmap(memoryAt(ranges[i].start), ranges[i].size);
    return false;
  }
  return true;
}

/// The tables are zero wherever the heap is free, so their whole pages can go too.
void discardWithTables(Address start, Address end) {
  for (Range range : withTables(start, end)) {
    Address first = alignUp(range.start, pageSize);
    Address last = alignDown(range.start + range.size, pageSize);
    if (first < last)
      madvise(memoryAt(first), last - first, MADV_DONTNEED);
  }
}

/// Calls visit(block, mask) with the pages that each block has in the range.
template <class Visit>
void forEachPageMask(Address start, Address end, Visit visit) {
  for (Address block = alignDown(start, blockSize); block < end; block += blockSize) {
    size_t first = (std::max(start, block) - block) / pageSize;
    size_t last = (std::min(end, block + blockSize) - block) / pageSize;
    visit(block, static_cast<uint8_t>((1U << last) - (1U << first)));
  }
}

} // namespace

void forgetObjectsIn(Address block) {
  std::memset(&objectStartsAt(block), 0, cardsPerBlock * sizeof(uint64_t));
  std::memset(&lineMarkAt(block), 0, linesPerBlock);
}

void Space::initialize() {
  if (!mapFixed({layout::cardTable, tables::end - layout::cardTable}) || !mapUpTo(layout::heap + blockSize))
    fatal("there is not enough address space for the Java heap; raise `ulimit -v`");
}

bool Space::mapUpTo(Address end) {
  if (end <= mappedEnd)
    return true;
  if (end > layout::heapEnd)
    return false;
  // Growing by a good margin saves system calls; under an address-space limit the bare need may still fit.
  size_t margin = std::max(leastGrowth, (mappedEnd - layout::heap) / 8);
  for (Address wanted : {std::clamp(mappedEnd + margin, end, layout::heapEnd), end}) {
    Address newEnd = alignUp(wanted, hugePageSize);
    if (!mapWithTables(mappedEnd, newEnd))
      continue;
    if (Address from = std::max(mappedEnd, hugePagesFrom); from < newEnd)
      madvise(memoryAt(from), newEnd - from, MADV_HUGEPAGE);
    mappedEnd = newEnd;
    return true;
  }
  return false;
}

Extent Space::take(Address start, size_t bytes, BlockKind kind) {
  Extent extent{start, 0};
  forEachPageMask(start, start + bytes, [&](Address address, uint8_t pages) {
    Block &block = blockAt(address);
    if (auto dirty = static_cast<uint8_t>(block.residentPages & pages))
      extent.dirtyBytes = address + std::bit_width(dirty) * pageSize - start;
    resident += std::popcount(static_cast<uint8_t>(pages & ~block.residentPages)) * pageSize;
    takenBlocks += block.usedPages == 0;
    block.residentPages |= pages;
    block.usedPages |= pages;
    kindAt(address) = kind;
  });
  used += bytes;
  highWater = std::max(highWater, alignUp(start + bytes, blockSize));
  return extent;
}

// When eden has just taken the last resident block, the collection that follows copies into untouched memory.
// Page faults would then be most of its pause, so a large heap keeps some pages ready.
void Space::touchAhead() {
  constexpr size_t ready = 8 * megabyte;
  Address end = alignUp(highWater + ready, hugePageSize);
  if (used < largeHeap || end <= touchedEnd || !mapUpTo(end))
    return;
  Address start = std::max(touchedEnd, highWater);
  madvise(memoryAt(start), end - start, MADV_POPULATE_WRITE);
  touchedEnd = end;
}

Extent Space::takeBlock(BlockKind kind) {
  touchAhead();
  return takeLowestBlock(kind);
}

Extent Space::takeLowestBlock(BlockKind kind) {
  const BlockKind *from = &kindAt(layout::heap + blockCursor);
  blockCursor += (static_cast<const BlockKind *>(rawmemchr(from, 0)) - from) * blockSize;
  Address block = layout::heap + blockCursor;
  return mapUpTo(block + blockSize) ? take(block, blockSize, kind) : Extent{};
}

bool Space::reserveForCopying(size_t bytes) {
  constexpr size_t partlyFilledBlocks = 4 * megabyte; // A few for each worker.
  return mapUpTo(layout::heap + takenBlocks * blockSize + 2 * bytes + partlyFilledBlocks);
}

Address Space::takeReservedBlock(BlockKind kind) {
  Extent block = takeLowestBlock(kind);
  if (!block)
    fatal("the collector has run out of address space");
  return block.start;
}

Address Space::findPages(size_t bytes) {
  if (bytes > layout::heapEnd - layout::heap)
    return 0;
  size_t &cursor = pageCursors[std::bit_width(bytes / pageSize)];
  Address start = layout::heap + cursor;
  for (Address page = start; page < highWater && page < start + bytes;) {
    uint8_t usedPages = blockAt(page).usedPages;
    bool isUniform = usedPages == 0 || usedPages == UINT8_MAX;
    Address next = isUniform ? alignDown(page, blockSize) + blockSize : page + pageSize;
    if (usedPages & pageBitOf(page))
      start = next;
    page = next;
  }
  if (!mapUpTo(start + bytes))
    return 0;
  cursor = start - layout::heap;
  return start;
}

Extent Space::takePages(size_t bytes) {
  Address start = findPages(bytes);
  return start ? take(start, bytes, BlockKind::Large) : Extent{};
}

void Space::giveBack(Address start, size_t bytes) {
  forEachPageMask(start, start + bytes, [&](Address address, uint8_t pages) {
    if ((blockAt(address).usedPages &= ~pages) == 0) {
      kindAt(address) = BlockKind::None;
      --takenBlocks;
    }
  });
  used -= bytes;
  blockCursor = std::min(blockCursor, alignDown(start, blockSize) - layout::heap);
  for (size_t &cursor : pageCursors)
    cursor = std::min(cursor, blockCursor);
}

void Space::freeBlock(Address block) {
  constexpr int poison = 0xBA;
  if (vmOptions().gcStress || vmOptions().verifyHeap)
    std::memset(memoryAt(block), poison, blockSize);
  giveBack(block, blockSize);
}

void Space::shrinkTo(size_t bytes) {
  bytes = std::max(bytes, used);
  if (resident > bytes && used < largeHeap && touchedEnd > highWater)
    discardWithTables(highWater, std::exchange(touchedEnd, highWater));
  auto isIdle = [](Address page) {
    return blockAt(page).residentPages & ~blockAt(page).usedPages & pageBitOf(page);
  };
  for (Address end = highWater; resident > bytes;) {
    while (!isIdle(end - pageSize))
      end -= pageSize;
    Address start = end;
    for (; resident > bytes && isIdle(start - pageSize); resident -= pageSize) {
      start -= pageSize;
      blockAt(start).residentPages &= ~pageBitOf(start);
    }
    discardWithTables(start, end);
    end = start;
  }
}

} // namespace jaot::gc
