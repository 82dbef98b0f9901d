// Identity hashes come from a counter, never from an address, so a build gives the same ones every time.
#include "runtime/boot/Options.h"
#include "runtime/heap/Heap.h"
#include "runtime/heap/SnapshotHeap.h"

namespace jaot {

namespace {

constinit std::atomic<uint32_t> streamCount = 0;
constinit thread_local uint64_t streamPosition = 0;

/// Each thread of each stage (the JDK's build, a program's build, a run) draws from a stream of its own.
uint64_t newStream() {
  uint64_t stage = gc::snapshotTop() + vmOptions().isBuildTime;
  return stage << 32 | streamCount.fetch_add(1, std::memory_order_relaxed);
}

/// SplitMix64.
uint32_t nextHash() {
  if (!streamPosition)
    streamPosition = newStream();
  uint64_t mixed = streamPosition += 0x9E37'79B9'7F4A'7C15;
  mixed = (mixed ^ mixed >> 30) * 0xBF58'476D'1CE4'E5B9;
  mixed = (mixed ^ mixed >> 27) * 0x94D0'49BB'1331'11EB;
  auto hash = static_cast<uint32_t>(mixed >> (32 + layout::hashShift));
  return hash ? hash : 1;
}

} // namespace

jint identityHash(Object &object) {
  uint32_t status = object.status.load(std::memory_order_relaxed);
  while (status >> layout::hashShift == 0) {
    uint32_t hashed = status | nextHash() << layout::hashShift;
    if (object.status.compare_exchange_weak(status, hashed, std::memory_order_relaxed))
      status = hashed;
  }
  return static_cast<jint>(status >> layout::hashShift);
}

} // namespace jaot
