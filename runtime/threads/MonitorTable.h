// The queues of threads that wait to enter a monitor, or wait on it.
//
// An object has queues only while a thread is in one. That thread's stack pins the object, so its address
// serves as the key.
#pragma once

#include "runtime/heap/Object.h"
#include "runtime/threads/Futex.h"

namespace jaot {

struct PlatformThread;

/// A Java thread's place in a queue. It changes only under its bucket's lock.
struct MonitorWaiter {
  enum class State : uint8_t {
    Idle,
    Waiting,       // In the wait set.
    Entering,      // In the entry queue.
    WokenLast,     // Taken from the entry queue, which was empty then.
    WokenWithRest, // Taken from it with others left, whom it must not let the next owner forget.
  };

  std::atomic<State> state{State::Idle};
  Object *object = nullptr;
  PlatformThread *thread = nullptr; // Null if it unmounts to wait.
  Object *virtualThread = nullptr;  // Set if so, and pinned while it is queued.
  MonitorWaiter *previous = nullptr;
  MonitorWaiter *next = nullptr;

  bool isQueued() const {
    State now = state;
    return now == State::Waiting || now == State::Entering;
  }
};

/// The queues of the objects whose addresses hash alike. Lock it for everything but isEmpty and spinFailures.
class MonitorBucket : public LeafMutex {
public:
  static MonitorBucket &of(const Object &object);

  bool isEmpty() const { return !monitors.load(std::memory_order_relaxed); }

  /// The longest-standing waiter in that state, or null.
  MonitorWaiter *first(const Object &object, MonitorWaiter::State queue);
  /// Takes the waiter out of the queue that it is in, and puts it last in the one for its new state.
  void move(MonitorWaiter &waiter, MonitorWaiter::State state);

  /// How well spinning has paid here lately; see Monitors.cpp.
  std::atomic<uint32_t> spinFailures{0};

private:
  struct Monitor;

  Monitor *find(const Object &object) const;
  void remove(Monitor &monitor);

  std::atomic<Monitor *> monitors{nullptr};
};

} // namespace jaot
