#include "runtime/heap/HandleTable.h"

#include "runtime/loader/Metadata.h"

#include <vector>

namespace jaot {

using namespace gc;

namespace {

constexpr size_t chunksPerBatch = 15;
constexpr size_t kindCount = static_cast<size_t>(HandleKind::WeakInFullCollection) + 1;

class HandleTable {
public:
  Ref &takeSlot(HandleKind kind) {
    std::lock_guard guard(lock);
    std::vector<Compact<Ref>> &slots = freeSlots[static_cast<size_t>(kind)];
    if (slots.empty()) {
      HandleChunk &chunk = newChunk();
      chunk.kind = kind;
      for (size_t i = std::size(chunk.slots); i--;)
        slots.emplace_back(&chunk.slots[i]);
    }
    Ref &slot = *slots.back();
    slots.pop_back();
    return slot;
  }

  void freeSlot(Ref &slot) {
    std::lock_guard guard(lock);
    slot = {};
    freeSlots[static_cast<size_t>(chunkOf(slot).kind)].emplace_back(&slot);
  }

  /// A chunk's card is zero only until its first change.
  void noteChange(Ref &slot) {
    if (cardAt(addressOf(&slot)))
      return;
    std::lock_guard guard(lock);
    if (!cardAt(addressOf(&slot)))
      changed.push_back(&chunkOf(slot));
    markCard(&slot);
  }

  std::vector<HandleChunk *> changed;

private:
  static HandleChunk &chunkOf(Ref &slot) {
    return *reinterpret_cast<HandleChunk *>(alignDown(addressOf(&slot), cardSize));
  }

  HandleChunk &newChunk() {
    if (batch.empty()) {
      Address memory = addressOf(allocateMetadata((chunksPerBatch + 1) * cardSize));
      batch = {reinterpret_cast<HandleChunk *>(alignUp(memory, cardSize)), chunksPerBatch};
    }
    HandleChunk &chunk = batch.front();
    batch = batch.subspan(1);
    return chunk;
  }

  LeafMutex lock;
  std::span<HandleChunk> batch;
  std::array<std::vector<Compact<Ref>>, kindCount> freeSlots;
};

constinit HandleTable table;

} // namespace

std::span<HandleChunk *const> gc::changedHandleChunks() { return table.changed; }

Handle Handle::make(Object *object, HandleKind kind) {
  Handle handle{&table.takeSlot(kind)};
  handle.set(object);
  return handle;
}

void Handle::release() {
  if (slot)
    table.freeSlot(*slot);
  slot = nullptr;
}

void Handle::set(Object *object) const {
  table.noteChange(*slot);
  storeReference(*slot, object);
}

} // namespace jaot
