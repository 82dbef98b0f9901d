#include "runtime/heap/Pinning.h"

#include "runtime/heap/Heap.h"
#include "runtime/heap/LargeObjects.h"
#include "runtime/heap/Shape.h"
#include "runtime/jit/InstalledCode.h"
#include "runtime/threads/Safepoint.h"

#include <unordered_map>

namespace jaot {

using namespace gc;

namespace {

struct ExplicitPins {
  LeafMutex lock;
  std::unordered_map<Object *, size_t> counts;
};

ExplicitPins &explicitPins() {
  static ExplicitPins pins;
  return pins;
}

template <class Consider>
__attribute__((no_sanitize("address", "thread"))) void forEachCandidate(Address begin, Address end,
                                                                        Consider consider) {
  for (Address at = alignUp(begin, sizeof(Address)); at + sizeof(Address) <= end; at += sizeof(Address))
    consider(*reinterpret_cast<const Address *>(at));
  for (Address at = alignUp(begin, sizeof(Ref)); at + sizeof(Ref) <= end; at += sizeof(Ref))
    consider(addressOf(reinterpret_cast<const Ref *>(at)->get()));
}

class Pinner {
public:
  explicit Pinner(bool isFull) : isFull(isFull) {}

  void consider(Address address) {
    if (address - layout::heap < heapSize) [[unlikely]]
      resolve(address);
  }

  void scan(Address begin, Address end) {
    forEachCandidate(begin, end, [&](Address address) { consider(address); });
  }

  std::vector<Object *> finish() {
    resolveInEden();
    return std::move(pinned);
  }

private:
  void resolve(Address address) {
    switch (kindAt(address)) {
    case BlockKind::Eden:
      if (address % blockSize < blockAt(address).edenTop)
        inEden.push_back(address);
      return;
    case BlockKind::Large:
      if (Object *object = LargeObjects::owning(address); object && (isFull || !(statusOf(*object) & oldBit)))
        pinIfWithin(object, address);
      return;
    case BlockKind::Old:
    case BlockKind::Sparse:
      if (!isFull)
        return;
      [[fallthrough]];
    case BlockKind::Survivor: pinIfWithin(lastObjectUpTo(address), address); return;
    case BlockKind::None:
    case BlockKind::NewSurvivor: return;
    }
  }

  /// In address order, so that each block is walked once, and only as far as need be.
  void resolveInEden() {
    std::ranges::sort(inEden);
    Address next = 0;
    for (Address address : inEden) {
      next = std::max(next, alignDown(address, blockSize));
      while (next <= address) {
        Object &object = objectAt(next);
        if (!object.klass) {
          next += layout::objectAlignment; // The unused end of a buffer.
          continue;
        }
        next = endOf(object);
        if (next > address)
          pin(object);
      }
    }
  }

  void pinIfWithin(Object *object, Address address) {
    if (object && address < endOf(*object))
      pin(*object);
  }

  void pin(Object &object) {
    if (statusOf(object) & keptBit)
      return;
    setStatus(object, statusOf(object) | keptBit);
    pinned.push_back(&object);
  }

  bool isFull;
  size_t heapSize = space.top() - layout::heap;
  std::vector<Address> inEden;
  std::vector<Object *> pinned;
};

} // namespace

std::vector<Object *> gc::pinRoots(bool isFull) {
  Pinner pinner(isFull);
  // A thread's few precise roots are on its stack too, as a rule, so nothing would be gained by moving them.
  visitThreadRoots(
      {[&](const void *begin, const void *end) { pinner.scan(addressOf(begin), addressOf(end)); },
       [&](Object *&root) { pinner.consider(addressOf(root)); }},
      !isFull);
  for (auto [object, count] : explicitPins().counts)
    pinner.consider(addressOf(object));
  jit::forEachObjectToPin(isFull, [&](Object &object) { pinner.consider(addressOf(&object)); });
  return pinner.finish();
}

void gc::forEachOldTarget(const void *begin, const void *end, FunctionRef<void(Object &)> visit) {
  size_t heapSize = space.top() - layout::heap;
  forEachCandidate(addressOf(begin), addressOf(end), [&](Address address) {
    BlockKind kind = address - layout::heap < heapSize ? kindAt(address) : BlockKind::None;
    Object *object = kind == BlockKind::Large                              ? LargeObjects::owning(address)
                     : kind == BlockKind::Old || kind == BlockKind::Sparse ? lastObjectUpTo(address)
                                                                           : nullptr;
    if (object && address < endOf(*object))
      visit(*object);
  });
}

void pinObject(Object &object) {
  ExplicitPins &pins = explicitPins();
  std::lock_guard guard(pins.lock);
  ++pins.counts[&object];
}

void unpinObject(Object &object) {
  ExplicitPins &pins = explicitPins();
  std::lock_guard guard(pins.lock);
  if (auto pin = pins.counts.find(&object); pin != pins.counts.end() && --pin->second == 0)
    pins.counts.erase(pin);
}

} // namespace jaot
