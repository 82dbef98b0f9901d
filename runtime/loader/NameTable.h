// A hash table in metadata, from a name to the entry that bears it.
#pragma once

#include "runtime/loader/Metadata.h"

namespace jaot {

/// The same in every process, since tables are saved in the snapshot.
uint32_t hashName(std::string_view name);

/// Entry has a Symbol `name`. Slots keep the hash, so that neither a miss nor growth touches the entries'
/// pages.
template <class Entry>
class NameTable {
public:
  Entry *find(std::string_view name) const {
    if (slots.empty())
      return nullptr;
    uint32_t hash = hashName(name);
    for (uint32_t index = hash & mask(); slots[index].entry; index = (index + 1) & mask())
      if (slots[index].hash == hash && slots[index].entry->name == name)
        return slots[index].entry;
    return nullptr;
  }

  /// The table has no entry of that name.
  void insert(Entry &entry) {
    reserve(used + 1);
    place({hashName(entry.name), &entry});
  }

  void reserve(uint32_t entries) {
    uint32_t capacity = slots.empty() ? 8 : slots.size();
    while (entries > capacity / 4 * 3)
      capacity *= 2;
    if (capacity == slots.size())
      return;
    NameTable old = *this;
    slots = {static_cast<Slot *>(allocateReclaimable(capacity * sizeof(Slot))), capacity};
    used = 0;
    for (const Slot &slot : old.slots)
      if (slot.entry)
        place(slot);
    old.release();
  }

  template <class Visitor>
  void forEach(Visitor visit) const {
    for (const Slot &slot : slots)
      if (slot.entry)
        visit(*slot.entry);
  }

  void release() {
    if (!slots.empty())
      freeReclaimable(slots.begin(), slots.size() * sizeof(Slot));
    *this = {};
  }

private:
  struct Slot {
    uint32_t hash;
    Compact<Entry> entry;
  };

  uint32_t mask() const { return slots.size() - 1; }

  void place(Slot slot) {
    uint32_t index = slot.hash & mask();
    while (slots[index].entry)
      index = (index + 1) & mask();
    slots[index] = slot;
    ++used;
  }

  CompactSpan<Slot> slots;
  uint32_t used = 0;
};

} // namespace jaot
