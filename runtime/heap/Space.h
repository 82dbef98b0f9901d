// The heap's memory: one range of pages that is mapped as it grows, and given back as it empties.
//
// Small objects live in blocks of eight aligned pages; a large object has a run of pages to itself. Both are
// taken from the lowest free address, so the nursery reuses memory that is still in the cache and the top of
// the range falls idle first. The side tables lie at fixed addresses and are indexed by address.
#pragma once

#include "runtime/heap/Object.h"
#include "runtime/threads/Futex.h"

#include <array>
#include <bit>
#include <mutex>

namespace jaot::gc {

using Address = uintptr_t;

constexpr size_t kilobyte = size_t{1} << 10;
constexpr size_t megabyte = size_t{1} << 20;

using layout::pageShift;
using layout::pageSize;

constexpr unsigned lineShift = 8;
constexpr unsigned blockShift = 15;
constexpr size_t lineSize = size_t{1} << lineShift;
constexpr size_t cardSize = size_t{1} << layout::cardShift;
constexpr size_t blockSize = size_t{1} << blockShift;
constexpr size_t linesPerBlock = blockSize / lineSize;
constexpr size_t cardsPerBlock = blockSize / cardSize;

constexpr size_t alignDown(size_t value, size_t unit) { return value & ~(unit - 1); }
constexpr size_t alignUp(size_t value, size_t unit) { return alignDown(value + unit - 1, unit); }

/// By how much the first is the greater, if it is.
constexpr size_t excess(size_t value, size_t limit) { return value > limit ? value - limit : 0; }

inline Address addressOf(const void *pointer) { return reinterpret_cast<Address>(pointer); }
inline void *memoryAt(Address address) { return reinterpret_cast<void *>(address); }
inline Object &objectAt(Address address) { return *reinterpret_cast<Object *>(address); }

enum class BlockKind : uint8_t {
  None,        // Free, or not in this space at all: null and the snapshot are of this kind too.
  Old,         // Objects among free lines.
  NewSurvivor, // Becomes Survivor when the running collection ends.
  Large,       // Some of its pages belong to large objects.
  // A collection moves the objects out of these.
  Eden,
  Survivor,
  Sparse, // An old block that the running full collection empties.
};

constexpr bool isEvacuated(BlockKind kind) { return kind >= BlockKind::Eden; }

struct Block {
  // A bit for each page.
  uint8_t usedPages;
  uint8_t residentPages; // The others are known to be zero.
  uint8_t largeObjectStarts;

  uint16_t edenTop;   // How much of an eden block has been handed out.
  uint16_t liveBytes; // An estimate, for an old block.
};

namespace tables {
constexpr size_t blockCount = layout::heapEnd >> blockShift;
constexpr Address kinds = layout::cardTable + (layout::heapEnd >> layout::cardShift);
constexpr Address blocks = kinds + blockCount * sizeof(BlockKind);
constexpr Address end = blocks + blockCount * sizeof(Block);
static_assert(end <= layout::snapshotMetadata);

// These two are mapped along with the part of the heap that they describe.
constexpr Address objectStarts = layout::heapEnd;
constexpr Address lineMarks = objectStarts + (layout::heapEnd >> layout::cardShift) * sizeof(uint64_t);
} // namespace tables

inline uint8_t &cardAt(Address address) {
  return reinterpret_cast<uint8_t *>(layout::cardTable)[address >> layout::cardShift];
}
inline BlockKind &kindAt(Address address) {
  return reinterpret_cast<BlockKind *>(tables::kinds)[address >> blockShift];
}
inline Block &blockAt(Address address) {
  return reinterpret_cast<Block *>(tables::blocks)[address >> blockShift];
}
/// One word for each card, with a bit for each object that starts there. It covers survivor and old blocks,
/// and is the full collection's mark bitmap too.
inline uint64_t &objectStartsAt(Address address) {
  return reinterpret_cast<uint64_t *>(tables::objectStarts)[address >> layout::cardShift];
}
inline uint64_t startsIn(Address card) { return __atomic_load_n(&objectStartsAt(card), __ATOMIC_ACQUIRE); }
constexpr uint64_t startBitOf(Address address) {
  return uint64_t{1} << (address % cardSize / layout::objectAlignment);
}
/// Not zero if the line held part of a live object when its block was last swept.
inline uint8_t &lineMarkAt(Address address) {
  return reinterpret_cast<uint8_t *>(tables::lineMarks)[address >> lineShift];
}
constexpr uint8_t pageBitOf(Address address) { return 1U << (address % blockSize / pageSize); }

/// The last recorded object that starts at or before the address, in the same block; null if there is none.
inline Object *lastObjectUpTo(Address address) {
  Address card = alignDown(address, cardSize);
  uint64_t starts = startsIn(card) & (startBitOf(address) * 2 - 1);
  while (!starts) {
    if (card % blockSize == 0)
      return nullptr;
    card -= cardSize;
    starts = startsIn(card);
  }
  return &objectAt(card + (std::bit_width(starts) - 1) * layout::objectAlignment);
}
/// For the one thread that fills this block. Whoever sees the bit sees the object.
inline void recordObjectStart(Address object) {
  uint64_t &starts = objectStartsAt(object);
  __atomic_store_n(&starts, starts | startBitOf(object), __ATOMIC_RELEASE);
}
inline bool isObjectStart(Address address) { return startsIn(address) & startBitOf(address); }
inline void markLines(Address start, size_t size) {
  for (Address line = alignDown(start, lineSize); line < start + size; line += lineSize)
    __atomic_store_n(&lineMarkAt(line), 1, __ATOMIC_RELAXED);
}
/// Clears a block's object starts and line marks.
void forgetObjectsIn(Address block);

/// Fresh memory, of which only the first dirtyBytes need zeroing.
struct Extent {
  Address start = 0;
  size_t dirtyBytes = 0;

  explicit operator bool() const { return start != 0; }
};

class Space {
public:
  void initialize();

  /// Each fails only if the system has no more address space to give.
  Extent takeBlock(BlockKind kind);
  Extent takePages(size_t bytes);
  /// Takes a block, or what takePages gave.
  void giveBack(Address start, size_t bytes);

  /// For a block that a collection has emptied. Debugging modes poison it.
  void freeBlock(Address block);

  /// Makes sure that a collection can copy this many bytes of objects, however badly they pack.
  bool reserveForCopying(size_t bytes);
  Address takeReservedBlock(BlockKind kind);
  /// Makes sure that takePages will succeed.
  bool reservePages(size_t bytes) { return findPages(bytes) != 0; }

  /// Returns free memory to the system, from the top down, until no more than this is resident.
  void shrinkTo(size_t bytes);

  size_t usedBytes() const { return used; }
  size_t residentBytes() const { return resident; }
  /// Nothing has been taken at or above this.
  Address top() const { return highWater; }

  template <class Visit>
  void forEachBlock(BlockKind kind, Visit visit) const {
    for (Address block = layout::heap; block < highWater; block += blockSize)
      if (kindAt(block) == kind)
        visit(block);
  }

  /// Guards this space and the generations in it. Nobody reaches a safepoint while holding it.
  LeafMutex lock;

private:
  void touchAhead();
  Extent takeLowestBlock(BlockKind kind);
  Address findPages(size_t bytes);
  Extent take(Address start, size_t bytes, BlockKind kind);
  bool mapUpTo(Address end);

  Address mappedEnd = layout::heap;
  Address highWater = layout::heap;
  Address touchedEnd = 0;
  size_t used = 0;
  size_t resident = 0;
  size_t takenBlocks = 0;

  // Where searches start, as offsets. Memory is only freed by collections, so between them they just advance.
  size_t blockCursor = 0;
  std::array<size_t, 24> pageCursors{}; // By the bit width of the page count.
};

extern constinit Space space;

} // namespace jaot::gc
