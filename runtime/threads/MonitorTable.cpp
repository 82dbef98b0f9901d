#include "runtime/threads/MonitorTable.h"

namespace jaot {
namespace {

using State = MonitorWaiter::State;

constexpr unsigned bucketBits = 13;
constinit MonitorBucket buckets[1 << bucketBits];

// A queue is a ring, known by its first member.
void append(MonitorWaiter *&first, MonitorWaiter &waiter) {
  if (!first) {
    first = waiter.previous = waiter.next = &waiter;
    return;
  }
  waiter.next = first;
  waiter.previous = first->previous;
  first->previous->next = &waiter;
  first->previous = &waiter;
}

void unlink(MonitorWaiter *&first, MonitorWaiter &waiter) {
  waiter.previous->next = waiter.next;
  waiter.next->previous = waiter.previous;
  if (first == &waiter)
    first = waiter.next == &waiter ? nullptr : waiter.next;
}

} // namespace

struct MonitorBucket::Monitor {
  const Object *object;
  std::atomic<Monitor *> next;
  MonitorWaiter *entering = nullptr;
  MonitorWaiter *waiting = nullptr;

  MonitorWaiter *&queue(State state) { return state == State::Entering ? entering : waiting; }
};

MonitorBucket &MonitorBucket::of(const Object &object) {
  constexpr uint32_t goldenRatio = 0x9E37'79B9;
  return buckets[Ref::to(&object).bits * goldenRatio >> (32 - bucketBits)];
}

MonitorBucket::Monitor *MonitorBucket::find(const Object &object) const {
  Monitor *monitor = monitors;
  while (monitor && monitor->object != &object)
    monitor = monitor->next;
  return monitor;
}

void MonitorBucket::remove(Monitor &monitor) {
  std::atomic<Monitor *> *link = &monitors;
  while (*link != &monitor)
    link = &link->load()->next;
  link->store(monitor.next, std::memory_order_relaxed);
  delete &monitor;
}

MonitorWaiter *MonitorBucket::first(const Object &object, State queue) {
  Monitor *monitor = find(object);
  return monitor ? monitor->queue(queue) : nullptr;
}

void MonitorBucket::move(MonitorWaiter &waiter, State state) {
  Monitor *monitor = find(*waiter.object);
  if (!monitor) {
    monitor = new Monitor{waiter.object, monitors.load()};
    monitors.store(monitor, std::memory_order_relaxed);
  }
  if (waiter.isQueued())
    unlink(monitor->queue(waiter.state), waiter);
  if (state == State::Waiting || state == State::Entering)
    append(monitor->queue(state), waiter);
  else if (!monitor->entering && !monitor->waiting)
    remove(*monitor);
  waiter.state.store(state, std::memory_order_release);
}

} // namespace jaot
