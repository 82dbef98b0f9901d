// Raw memory for new objects.
#pragma once

#include "runtime/heap/Space.h"
#include "runtime/threads/Thread.h"

#include <string_view>

namespace jaot::gc {

Address allocateSlowly(size_t size);

/// Zeroed memory in the young generation. The object must be valid by the next safepoint.
inline Address allocate(size_t size) {
  Thread &thread = Thread::current();
  char *start = thread.allocationTop;
  if (size > static_cast<size_t>(thread.allocationEnd - start)) [[unlikely]]
    return allocateSlowly(size);
  thread.allocationTop = start + size;
  return addressOf(start);
}

/// Works even when the heap is full.
[[noreturn]] void raiseOutOfMemory(std::string_view message);

} // namespace jaot::gc
