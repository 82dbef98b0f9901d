// What a jobject is. Its two low bits tell its kind, and under -Xcheck:jni its top 16 bits tell it from
// earlier references that had the same slot.
#pragma once

#include "jni/NativeCalls.h"

#include <jni.h>

namespace jaot::jni {

enum class ReferenceTag : uintptr_t {
  Direct, // Null, or the address of an argument, which the caller's frame pins.
  Local,  // The address of a slot in a LocalTable.
  Global, // The address of a Handle's slot.
  Weak,   // The same.
};

constexpr unsigned generationShift = 48;

inline uintptr_t bitsOf(jobject reference) { return reinterpret_cast<uintptr_t>(reference); }
inline ReferenceTag tagOf(jobject reference) { return ReferenceTag{bitsOf(reference) & jniReferenceTagMask}; }

template <class Slot>
Slot *slotOf(jobject reference) {
  constexpr uintptr_t addressMask = ((uintptr_t{1} << generationShift) - 1) & ~jniReferenceTagMask;
  return reinterpret_cast<Slot *>(bitsOf(reference) & addressMask);
}

inline jobject makeReference(const void *slot, ReferenceTag tag) {
  return reinterpret_cast<jobject>(reinterpret_cast<uintptr_t>(slot) | static_cast<uintptr_t>(tag));
}

/// An object's address, or else a link to another slot, marked by its low bit.
union LocalSlot {
  Object *object;
  uintptr_t bits;

  static LocalSlot linkTo(const LocalSlot *other) { return {.bits = reinterpret_cast<uintptr_t>(other) | 1}; }
  bool isLink() const { return bits & 1; }
  LocalSlot *link() const { return reinterpret_cast<LocalSlot *>(bits - 1); }
};

/// The thread must be running, unless the reference is direct.
inline Object *decode(jobject reference) {
  if (tagOf(reference) == ReferenceTag::Direct)
    return reinterpret_cast<Object *>(reference);
  if (tagOf(reference) != ReferenceTag::Local)
    return slotOf<Ref>(reference)->get();
  LocalSlot slot = *slotOf<LocalSlot>(reference);
  return slot.isLink() ? nullptr : slot.object;
}

/// One thread's local references: a stack in address space of its own, so that slots never move.
class LocalTable {
public:
  /// The part that belongs to the innermost native call.
  struct Call {
    LocalSlot *base;
    LocalSlot *frameBase; // Above `base` after PushLocalFrame, with the outer frame's state just below it.
    LocalSlot *freeList;  // Of the innermost frame.
  };

  LocalTable();
  ~LocalTable();
  LocalTable(const LocalTable &) = delete;
  LocalTable &operator=(const LocalTable &) = delete;

  LocalSlot &add(Object &object) {
    LocalSlot *slot = call.freeList;
    if (slot)
      call.freeList = slot->link();
    else
      slot = grow();
    slot->object = &object;
    return *slot;
  }
  void remove(LocalSlot &slot);
  bool isLive(const LocalSlot &slot) const { return &slot >= bottom && &slot < top && !slot.isLink(); }
  bool hasRoomFor(size_t count) const { return count < static_cast<size_t>(bottom + capacity - top); }

  void pushFrame();
  void popFrame();

  /// Before Java runs: a native method that it calls will find an empty part above the current one.
  Call suspendCall() { return std::exchange(call, {top, top, nullptr}); }
  void resumeCall(const Call &suspended) { call = suspended; }
  void finishCall() {
    top = call.base;
    call = {top, top, nullptr};
  }

  void visit(FunctionRef<void(Object *&)> visitor);

private:
  static constexpr size_t capacity = size_t{1} << 24;

  LocalSlot *grow() {
    if (!hasRoomFor(1)) [[unlikely]]
      overflow();
    return top++;
  }
  [[noreturn]] static void overflow();

  LocalSlot *bottom;
  LocalSlot *top;
  Call call;
};

} // namespace jaot::jni
