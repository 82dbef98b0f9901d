// What the collector needs to know of an object: its size, its reference slots, and its header's states.
#pragma once

#include "runtime/heap/Space.h"
#include "runtime/loader/Class.h"

#include <algorithm>
#include <cstring>

namespace jaot::gc {

// The collector's bits of the status word. They change only while the world is stopped.
constexpr uint32_t keptBit =
    0x04; // Survives the running collection where it is: pinned, or large and reached.
constexpr uint32_t agedBit = 0x08; // A large object that has survived one young collection.
constexpr uint32_t oldBit = 0x10;  // A large object that young collections leave alone.
static_assert(((keptBit | agedBit | oldBit) & ~layout::collectorMask) == 0);

/// Both words of a header as one value. Once an object is copied, its class word is odd and its status word
/// is a reference to the copy.
struct Header {
  uint64_t bits;

  static Header of(const Object &object) { return {__atomic_load_n(wordOf(object), __ATOMIC_ACQUIRE)}; }
  static Header forwardingTo(const Object &copy) { return {uint64_t{Ref::to(&copy).bits} << 32 | 1}; }

  void storeIn(Object &object) const { __atomic_store_n(wordOf(object), bits, __ATOMIC_RELEASE); }
  bool tryReplace(Object &object, Header expected) const {
    return __atomic_compare_exchange_n(wordOf(object), &expected.bits, bits, false, __ATOMIC_ACQ_REL,
                                       __ATOMIC_ACQUIRE);
  }

  bool isForwarded() const { return bits & 1; }
  Ref forwardee() const { return {status()}; }
  Class &klass() const { return *reinterpret_cast<Class *>(bits & UINT32_MAX); }
  uint32_t status() const { return bits >> 32; }

private:
  static uint64_t *wordOf(const Object &object) { return reinterpret_cast<uint64_t *>(addressOf(&object)); }
};

inline uint32_t statusOf(const Object &object) { return object.status.load(std::memory_order_relaxed); }
inline void setStatus(Object &object, uint32_t status) {
  object.status.store(status, std::memory_order_relaxed);
}

inline size_t arraySize(Type element, jint length) {
  return alignUp(layout::arrayDataOffset(element) + (static_cast<size_t>(length) << sizeShiftOf(element)),
                 layout::objectAlignment);
}

/// The class is passed in because another worker may overwrite the header at any moment.
inline size_t objectSize(const Object &object, const Class &klass) {
  return klass.isArray() ? arraySize(klass.elementType, static_cast<const Array &>(object).length)
                         : klass.instanceSize;
}
inline size_t objectSize(const Object &object) { return objectSize(object, *object.klass); }
inline Address endOf(const Object &object) { return addressOf(&object) + objectSize(object); }

inline bool hasSlots(const Class &klass) {
  return klass.kind == ClassKind::ObjectArray || !klass.referenceRuns.empty();
}

/// Calls visit(begin, end) for each run of reference slots, Reference.referent included.
template <class Visit>
[[gnu::always_inline]] inline void forEachRun(Object &object, Visit visit) {
  const Class &klass = *object.klass;
  if (klass.kind == ClassKind::ObjectArray) {
    auto &array = static_cast<ObjectArray &>(object);
    visit(array.data(), array.data() + array.length);
    return;
  }
  for (ReferenceRun run : klass.referenceRuns) {
    Ref *first = &object.at<Ref>(run.offset);
    visit(first, first + run.count);
  }
}

template <class Visit>
[[gnu::always_inline]] inline void forEachSlot(Object &object, Visit visit) {
  forEachRun(object, [&](Ref *slot, Ref *end) __attribute__((always_inline)) {
    for (; slot != end; ++slot)
      visit(*slot);
  });
}

/// The same, for the slots that lie in [from, to).
template <class Visit>
[[gnu::always_inline]] inline void forEachSlotWithin(Object &object, Address from, Address to, Visit visit) {
  forEachRun(object, [&](Ref *slot, Ref *end) __attribute__((always_inline)) {
    end = std::min(end, reinterpret_cast<Ref *>(to));
    for (slot = std::max(slot, reinterpret_cast<Ref *>(from)); slot < end; ++slot)
      visit(*slot);
  });
}

/// The write barrier for a range of slots.
inline void markCards(Address from, Address to) {
  if (from != to)
    std::memset(&cardAt(from), layout::dirtyCard, &cardAt(to - 1) - &cardAt(from) + 1);
}

} // namespace jaot::gc
