// The address map, the shape of objects, and the write barrier: the one statement of them for the runtime and
// the code generator both.
#pragma once

#include "runtime/support/Types.h"

#include <cstddef>
#include <cstdint>

namespace jaot::layout {

constexpr unsigned pageShift = 12;
constexpr size_t pageSize = size_t{1} << pageShift;

// An executable is not position-independent. Its code lies below the card table; the snapshot's regions and
// the store are segments of its own. brk starts up to 1 GB past the last of them, which is why run-time
// metadata begins so much higher. jaot maps the same addresses at build time, so nothing is ever relocated.
constexpr uintptr_t cardTable = 0x1800'0000;
constexpr uintptr_t snapshotMetadata = 0x2000'0000; // Names and the VM's tables.
constexpr uintptr_t snapshotClasses = 0x2600'0000;  // What running code reads.
constexpr uintptr_t snapshotMembers = 0x2A00'0000;
constexpr uintptr_t snapshotHeap = 0x3000'0000;
constexpr uintptr_t snapshotEnd = 0x4000'0000;
constexpr uintptr_t store = snapshotEnd;
constexpr uintptr_t storeEnd = 0x7800'0000;
constexpr uintptr_t runTimeMetadata = 0xC000'0000;
constexpr uintptr_t runTimeMetadataEnd = 0x1'0000'0000;
// From here on, neither a small int nor the address of metadata looks like a narrow reference.
constexpr uintptr_t heap = 0x1'4000'0000;
constexpr uintptr_t heapEnd = 0x8'0000'0000;

/// Where each region of the snapshot starts. It may grow up to the next.
constexpr uintptr_t snapshotRegions[] = {snapshotMetadata, snapshotClasses, snapshotMembers, snapshotHeap};

constexpr bool inSnapshot(uintptr_t address) { return address >= snapshotMetadata && address < snapshotEnd; }

// A reference in the heap is its object's address shifted right; null is zero.
constexpr unsigned referenceShift = 3;
constexpr size_t objectAlignment = size_t{1} << referenceShift;

// The header: the class's address, then the status word. A new object's status word is zero.
constexpr size_t classOffset = 0;
constexpr size_t statusOffset = 4;
constexpr size_t headerSize = 8;

constexpr uint32_t lockMask = 0x3;
constexpr uint32_t unlocked = 0;
constexpr uint32_t fastLocked = 1; // The owner has it on its lock stack; see threads/Thread.h.
constexpr uint32_t inflated = 2;   // A side table has its monitor.
constexpr uint32_t collectorMask = 0x3C;
constexpr unsigned hashShift = 6; // The identity hash, or zero until it is asked for.

constexpr size_t arrayLengthOffset = 8;
constexpr size_t arrayDataOffset(Type element) { return sizeShiftOf(element) == 3 ? 16 : 12; }

// After a reference is stored, and before the next safepoint, the card of the slot's address is made dirty.
// Stores of null or of a snapshot object need no mark, nor do stores into an object that was allocated with
// no safepoint since.
constexpr unsigned cardShift = 9;
constexpr uint8_t dirtyCard = 1;

} // namespace jaot::layout
