#include "runtime/loader/ClassMemory.h"

#include "runtime/classfile/ClassFile.h"
#include "runtime/heap/Collector.h"
#include "runtime/heap/Heap.h"

#include <algorithm>

namespace jaot {
namespace {

constexpr size_t leastGrowth = size_t{16} << 20;

constinit std::atomic<size_t> growth = 0;
constinit size_t survivors = 0;

/// Roughly: its metadata, its parsed file and the interpreter's form of its code.
size_t footprintOf(const Class &klass) {
  constexpr size_t leastFootprint = 2048;
  constexpr size_t perByteOfFile = 6;
  return leastFootprint + (klass.isArray() ? 0 : perByteOfFile * klass.file().bytes.size());
}

} // namespace

void chargeClassMemory(const Class &klass) { growth += footprintOf(klass); }

void resetClassMemory(const Class *firstSurvivor) {
  growth = 0;
  survivors = 0;
  for (const Class *klass = firstSurvivor; klass; klass = klass->next)
    survivors += footprintOf(*klass);
}

// A collection takes time in proportion to what is alive, so the growth that calls for one is in proportion
// too.
void collectIfClassesPileUp() {
  if (growth > std::max(leastGrowth, survivors) && growth > heapUsage().used / 2 && growth.exchange(0) != 0)
    gc::collectFully("Class Memory");
}

} // namespace jaot
