// A root outside the heap. Its slot lies in metadata, so a handle made at build time survives the snapshot.
#pragma once

#include "runtime/heap/Object.h"

namespace jaot {

enum class HandleKind : uint8_t {
  Strong,
  Weak,                // Cleared, like a phantom reference, once nothing else keeps the object.
  WeakInFullCollection // Strong in young collections: for the mirrors and loaders of classes that can unload.
};

class Handle {
public:
  /// Neither this nor release is a safepoint.
  static Handle make(Object *object, HandleKind kind = HandleKind::Strong);
  void release();
  void set(Object *object) const;

  Object *get() const { return slot->get(); }
  explicit operator bool() const { return slot != nullptr; }

  Compact<Ref> slot;
};

} // namespace jaot
