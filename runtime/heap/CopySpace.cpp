#include "runtime/heap/CopySpace.h"

#include "runtime/heap/Nursery.h"
#include "runtime/heap/OldSpace.h"

namespace jaot::gc {

void CopySpace::beginYoung(size_t survivorBudget) {
  survivors = {};
  survivorRoom = survivorBudget;
  isYoungCollection = true;
}

bool CopySpace::refillSurvivors() {
  if (survivorRoom < blockSize)
    return false;
  survivorRoom -= blockSize;
  Address block = nursery.takeSurvivorBlock();
  survivors = {block, block + blockSize};
  return true;
}

/// What is promoted counts as live until a full collection knows better. That one does its own counting.
CopySpace::Region CopySpace::claim(Address start, Address end) const {
  if (isYoungCollection)
    blockAt(start).liveBytes += end - start;
  return {start, end};
}

CopySpace::Region CopySpace::nextHole() {
  for (;;) {
    Address &line = unsearched.top;
    while (line < unsearched.end && lineMarkAt(line))
      line += lineSize;
    Address start = line;
    while (line < unsearched.end && !lineMarkAt(line))
      line += lineSize;
    if (start < line)
      return claim(start, line);

    Address block = oldSpace.takeRecycledBlock();
    if (!block) {
      block = oldSpace.takeFreshBlock();
      return claim(block, block + blockSize);
    }
    unsearched = {block, block + blockSize};
  }
}

Address CopySpace::allocateOldSlowly(size_t size) {
  // Little is lost by leaving a hole that is nearly used up, and any hole will do for an object of one line.
  if (!hole.fits(lineSize)) {
    hole = nextHole();
    if (hole.fits(size))
      return hole.take(size);
  }
  if (!overflow.fits(size)) {
    Address block = oldSpace.takeFreshBlock();
    overflow = claim(block, block + blockSize);
  }
  return overflow.take(size);
}

} // namespace jaot::gc
