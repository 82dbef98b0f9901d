#include "runtime/heap/InternTable.h"

#include "runtime/heap/Handle.h"
#include "runtime/heap/StringText.h"
#include "runtime/heap/Strings.h"
#include "runtime/loader/Known.h"
#include "runtime/threads/Futex.h"

#include <algorithm>
#include <mutex>
#include <utility>
#include <vector>

namespace jaot {

namespace {

constinit KnownField<jint> stringHash{"java/lang/String", "hash"};

/// Linear probing, in a table that always has an empty slot.
class Probe {
public:
  Probe(uint32_t hash, size_t capacity)
      : index(uint64_t{hash * 0x9E37'79B9U} * capacity >> 32), capacity(capacity) {}

  void advance() { index = index + 1 == capacity ? 0 : index + 1; }

  size_t index;

private:
  size_t capacity;
};

/// A few bits of the hash spare most probes a visit to another string's page.
struct FrozenSlot {
  static constexpr unsigned tagBits = 5;
  static_assert(layout::snapshotEnd >> layout::referenceShift <= 1U << (32 - tagBits));
  static uint32_t tagOf(uint32_t hash) { return hash % (1U << tagBits); }

  uint32_t reference : 32 - tagBits;
  uint32_t tag : tagBits;
};

/// The strings that one freezing added.
struct FrozenTable {
  CompactSpan<FrozenSlot> slots;
  Compact<FrozenTable> earlier;

  static FrozenTable *latest() {
    return static_cast<FrozenTable *>(persistentSlot(Subsystem::Strings).get());
  }
};

String *findFrozen(const StringText &text, uint32_t hash) {
  for (const FrozenTable *table = FrozenTable::latest(); table; table = table->earlier) {
    for (Probe probe(hash, table->slots.size()); table->slots[probe.index].reference; probe.advance()) {
      FrozenSlot slot = table->slots[probe.index];
      auto *string = static_cast<String *>(Ref{slot.reference}.get());
      if (slot.tag == FrozenSlot::tagOf(hash) && StringText::of(*string) == text)
        return string;
    }
  }
  return nullptr;
}

/// The collector knows nothing of this table: it clears the handles, and rebuilding drops those entries.
class WeakTable {
public:
  /// Adds the candidate, unless that is null or the table has an equal string. Never a safepoint.
  String *findOrAdd(const StringText &text, uint32_t hash, String *candidate) {
    std::lock_guard guard(lock);
    if (occupied * 4 >= entries.size() * 3)
      rebuild();
    Probe probe(hash, entries.size());
    for (; entries[probe.index].handle; probe.advance()) {
      const Entry &entry = entries[probe.index];
      if (entry.hash == hash && entry.string() && StringText::of(*entry.string()) == text)
        return entry.string();
    }
    if (candidate) {
      entries[probe.index] = {hash, Handle::make(candidate, HandleKind::Weak)};
      ++occupied;
    }
    return candidate;
  }

  void freeze() {
    auto capacity = static_cast<uint32_t>(occupied * 2 + 1);
    auto *table = new (allocateMetadata(sizeof(FrozenTable) + capacity * sizeof(FrozenSlot))) FrozenTable();
    *table = {{reinterpret_cast<FrozenSlot *>(table + 1), capacity}, FrozenTable::latest()};
    for (Entry &entry : std::exchange(entries, {})) {
      if (!entry.handle)
        continue;
      // With its hash in place, a literal that is used as a key dirties no page of the snapshot.
      stringHash.set(*entry.string(), static_cast<jint>(entry.hash));
      Probe probe(entry.hash, capacity);
      while (table->slots[probe.index].reference)
        probe.advance();
      table->slots[probe.index] = {Ref::to(entry.string()).bits, FrozenSlot::tagOf(entry.hash)};
      entry.handle.release();
    }
    occupied = 0;
    persistentSlot(Subsystem::Strings) = table;
  }

private:
  struct Entry {
    uint32_t hash;
    Handle handle;

    String *string() const { return static_cast<String *>(handle.get()); }
  };

  void rebuild() {
    constexpr size_t leastCapacity = 256;
    for (Entry &entry : entries) {
      if (entry.handle && !entry.string()) {
        entry.handle.release();
        --occupied;
      }
    }
    for (const Entry &entry :
         std::exchange(entries, std::vector<Entry>(std::max(leastCapacity, occupied * 3)))) {
      if (!entry.handle)
        continue;
      Probe probe(entry.hash, entries.size());
      while (entries[probe.index].handle)
        probe.advance();
      entries[probe.index] = entry;
    }
  }

  LeafMutex lock;
  std::vector<Entry> entries;
  size_t occupied = 0;
};

constinit WeakTable weakTable;

String *findOrAdd(const StringText &text, String *candidate) {
  uint32_t hash = text.hash();
  String *frozen = findFrozen(text, hash);
  return frozen ? frozen : weakTable.findOrAdd(text, hash, candidate);
}

} // namespace

String *intern(String &string) { return findOrAdd(StringText::of(string), &string); }

String *intern(std::string_view modifiedUtf8) {
  std::string storage;
  StringText text = StringText::fromUtf8(modifiedUtf8, storage);
  String *known = findOrAdd(text, nullptr);
  return known ? known : intern(*text.toString());
}

String *findSnapshotString(std::string_view modifiedUtf8) {
  std::string storage;
  StringText text = StringText::fromUtf8(modifiedUtf8, storage);
  return findFrozen(text, text.hash());
}

String *findInternedString(std::string_view modifiedUtf8) {
  std::string storage;
  return findOrAdd(StringText::fromUtf8(modifiedUtf8, storage), nullptr);
}

void gc::freezeInternTable() { weakTable.freeze(); }

} // namespace jaot
