#include "runtime/heap/ReferenceFields.h"

namespace jaot::gc {

namespace {

constexpr unsigned depthOfReference = 1;
constexpr unsigned depthOfSoftReference = 2;

struct Offsets {
  uint32_t referent;
  uint32_t queue;
  uint32_t next;
  uint32_t discovered;
};

const Offsets &offsetsFor(const Object &object) {
  static const Offsets offsets = [&] {
    auto offsetOf = [&](const char *name) {
      return object.klass->display[depthOfReference]->findField(name)->offset;
    };
    return Offsets{offsetOf("referent"), offsetOf("queue"), offsetOf("next"), offsetOf("discovered")};
  }();
  return offsets;
}

/// Null until a collection meets a soft reference. Till then the clock stands at zero.
constinit std::atomic<Field *> softClockField = nullptr;
constinit jlong softClock = 0;

} // namespace

Ref &Reference::referent() const { return object.at<Ref>(offsetsFor(object).referent); }
Ref &Reference::discovered() const { return object.at<Ref>(offsetsFor(object).discovered); }
Ref &Reference::next() const { return object.at<Ref>(offsetsFor(object).next); }

bool Reference::hasQueue() const {
  // ReferenceQueue.NULL_QUEUE. The field is null only while the constructor runs.
  auto *queue = object.load<Object *>(offsetsFor(object).queue);
  return !queue || queue->klass->name != "java/lang/ref/ReferenceQueue$Null";
}

jlong Reference::idleTime() const {
  static const uint32_t timestamp = [&] {
    const Class &softReference = *object.klass->display[depthOfSoftReference];
    softClockField = softReference.findField("clock");
    return softReference.findField("timestamp")->offset;
  }();
  return softClock - object.at<jlong>(timestamp);
}

void setSoftReferenceClock(jlong milliseconds) {
  if (Field *field = softClockField) {
    softClock = milliseconds;
    field->staticBase()->store(field->offset, milliseconds);
  }
}

} // namespace jaot::gc
