// Memory for classes and the VM's tables: plain data below 4 GB that can be written out and mapped back.
// It holds no pointer to C++ code, malloc memory or Java objects (see Handle) when the snapshot is taken.
#pragma once

#include "runtime/support/Compact.h"

#include <cstddef>
#include <new>
#include <span>
#include <string_view>

namespace jaot {

enum class MetadataMode {
  Fresh,     // Build time, no snapshot: maps the snapshot's metadata region.
  Continued, // Build time, with a snapshot mapped and its regions writable to their ends: allocates on from
             // its top.
  RunTime,   // Leaves the snapshot's region as it is, and allocates in the run-time region.
};
void initializeMetadata(MetadataMode chosen);

/// Zeroed, aligned to 8, never freed. Never a safepoint.
void *allocateMetadata(size_t size);
/// By its start: what one of the snapshot's regions of metadata holds.
std::span<const uint8_t> snapshotMetadataBytes(uintptr_t region);
size_t snapshotMetadataSize();
/// In bytes: the snapshot's, and all that has been claimed since.
size_t metadataSize();

/// Each subsystem keeps what must outlive the snapshot in one struct, which starts out as zeros.
enum class Subsystem {
  Loader,
  CoreClasses,
  HiddenClasses,
  Modules,
  Heap,
  Handles,
  Strings,
  Threads,
  Invoke,
  Boot,
  Store,
  Reflection,
  Count
};
Compact<void> &persistentSlot(Subsystem subsystem);

template <class State>
State &persistentState(Subsystem subsystem) {
  Compact<void> &slot = persistentSlot(subsystem);
  if (!slot) [[unlikely]]
    slot = new (allocateMetadata(sizeof(State))) State();
  return *static_cast<State *>(slot.get());
}

/// A name or descriptor in modified UTF-8. Equal symbols need not share their text.
class Symbol {
public:
  struct Text {
    uint16_t length; // The bytes follow, and then a zero.
  };

  std::string_view view() const { return {data(), text->length}; }
  const char *data() const { return reinterpret_cast<const char *>(text.get() + 1); }
  operator std::string_view() const { return view(); }
  bool operator==(std::string_view other) const { return view() == other; }
  bool operator==(Symbol other) const { return text.get() == other.text.get() || view() == other.view(); }

  Compact<const Text> text;
};

/// Zeroed and aligned to 8, like allocateMetadata, but it can be given back.
void *allocateReclaimable(size_t size);
void freeReclaimable(void *block, size_t size);

/// The metadata of one class or loader. All zero is an arena that lasts for ever.
class MetadataArena {
public:
  static MetadataArena reclaimable();

  /// For what running code reads. It is kept together, so that an executable touches few pages.
  void *allocateHot(size_t size);
  /// For what only linking and reflection read.
  template <class T>
  CompactSpan<T> allocateArray(size_t count) {
    return {count ? static_cast<T *>(allocateMembers(count * sizeof(T), alignof(T))) : nullptr,
            static_cast<uint32_t>(count)};
  }
  /// At build time, equal symbols share their text.
  Symbol makeSymbol(std::string_view text);

  /// The arena itself may lie in what this frees.
  void release();

private:
  struct Chunk;

  void *allocateMembers(size_t size, size_t alignment);
  void *allocateCold(size_t size, size_t alignment);
  void *allocateInChunk(size_t size, size_t alignment);

  Compact<Chunk> chunks;
};

/// Build time: lets makeSymbol share the text of a symbol that an earlier process made.
void shareSymbol(Symbol symbol);

} // namespace jaot
