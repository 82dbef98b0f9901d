// A java.lang.ref.Reference as the collector sees it. The fields are found through the object's own class,
// since asking a loader could wait for a thread that the collection has stopped.
#pragma once

#include "runtime/loader/Class.h"

namespace jaot::gc {

class Reference {
public:
  explicit Reference(Object &object) : object(object) {}

  ReferenceKind kind() const { return object.klass->referenceKind; }

  Ref &referent() const;
  Ref &discovered() const;
  /// Null until the reference is pending or has been enqueued.
  Ref &next() const;
  /// Whether it was made with a ReferenceQueue.
  bool hasQueue() const;
  /// Of a soft reference: the milliseconds between its last use and the last collection.
  jlong idleTime() const;

  Object &object;
};

/// After a collection: sets SoftReference.clock, which each use of a soft reference copies.
void setSoftReferenceClock(jlong milliseconds);

} // namespace jaot::gc
