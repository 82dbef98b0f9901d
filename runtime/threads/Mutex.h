// A lock for the VM's own tables. All zero is unlocked, so one may lie in the snapshot. A thread that has to
// wait is safe meanwhile, so the holder may allocate; a thread that is not attached to the VM may use it too.
#pragma once

#include <atomic>
#include <cstdint>

namespace jaot {

class Mutex {
public:
  void lock();
  void unlock();

private:
  std::atomic<uint32_t> word{0};
};

} // namespace jaot
