#include "runtime/heap/Collection.h"

#include "runtime/boot/Options.h"
#include "runtime/heap/DormantRoots.h"
#include "runtime/heap/HandleTable.h"
#include "runtime/heap/LargeObjects.h"
#include "runtime/heap/Nursery.h"
#include "runtime/heap/Pinning.h"
#include "runtime/heap/References.h"
#include "runtime/jit/InstalledCode.h"

namespace jaot::gc {

namespace {

/// Kept for its capacity.
constinit std::vector<DirtyCard> dirtyCards;

bool isWeak(HandleKind kind, bool isFull) {
  return !vmOptions().isBuildTime &&
         (kind == HandleKind::Weak || (isFull && kind == HandleKind::WeakInFullCollection));
}

/// Returns the chunks of weak handles, for later.
std::vector<HandleChunk *> visitStrongHandles(Trace &trace) {
  std::vector<HandleChunk *> weak;
  for (HandleChunk *chunk : changedHandleChunks()) {
    uint8_t &card = cardAt(addressOf(chunk));
    if (card != layout::dirtyCard && !trace.plan.isFull)
      continue;
    card = scannedCard;
    if (isWeak(chunk->kind, trace.plan.isFull))
      weak.push_back(chunk);
    else
      for (Ref &slot : chunk->slots)
        trace.visit(slot);
  }
  return weak;
}

CollectionResult traceHeap(const TracePlan &plan, std::span<Object *const> pinned,
                           DormantRoots *dormant = nullptr) {
  takeDirtyCards(plan.isFull, dirtyCards);
  Clock::time_point start = Clock::now();
  Trace trace(plan, pinned, dirtyCards);
  trace.dormant = dormant;
  trace.visitRoot(pendingReferences);
  std::vector<HandleChunk *> weakHandles = visitStrongHandles(trace);
  trace.complete();

  processReferences(trace);
  for (HandleChunk *chunk : weakHandles)
    for (Ref &slot : chunk->slots)
      if (!trace.survives(slot))
        slot = {};
  return {trace.totals(), dirtyCards.size(), Clock::now() - start};
}

/// Large objects are left to their sweep.
template <class Visit>
void unpinSmallObjects(std::span<Object *const> pinned, Visit visit) {
  for (Object *object : pinned) {
    if (kindAt(addressOf(object)) == BlockKind::Large)
      continue;
    setStatus(*object, statusOf(*object) & ~keptBit);
    visit(*object);
  }
}

/// A pinned object ages with its block. Most pins are gone by the next collection, which frees that block.
void ageInPlace(Object &object) {
  Address address = addressOf(&object);
  Address block = alignDown(address, blockSize);
  if (kindAt(block) == BlockKind::Eden)
    nursery.adopt(block);
  else if (kindAt(block) == BlockKind::Survivor)
    oldSpace.adopt(block);

  recordObjectStart(address);
  if (kindAt(block) == BlockKind::Old) {
    size_t size = objectSize(object);
    markLines(address, size);
    blockAt(block).liveBytes += size;
  }
}

/// Code that was compiled at run time has their addresses. When memory is short, that code goes instead.
void leaveEmbeddedObjectsInPlace(Compaction compaction) {
  if (compaction == Compaction::Thorough)
    jit::discardIdleCodeThatEmbedsObjects();
  jit::forEachEmbeddedObject([](Object &object) {
    if (BlockKind &kind = kindAt(addressOf(&object)); isEvacuated(kind))
      kind = BlockKind::Old;
  });
}

} // namespace

CollectionResult runYoungCollection(const TracePlan &plan) {
  std::vector<Object *> pinned = pinRoots(false);
  std::vector<Address> blocks = nursery.takeBlocks();
  CollectionResult result = traceHeap(plan, pinned);

  for (Address block : blocks)
    if (kindAt(block) == BlockKind::Survivor)
      forgetObjectsIn(block);
  unpinSmallObjects(pinned, ageInPlace);
  for (Address block : blocks)
    if (isEvacuated(kindAt(block)))
      space.freeBlock(block);
  nursery.sealSurvivors();
  largeObjects.sweepYoung();
  return result;
}

CollectionResult runFullCollection(const TracePlan &plan, Compaction compaction) {
  std::vector<Object *> pinned = pinRoots(true);
  size_t youngBytes = nursery.bytes();
  std::vector<Address> youngBlocks = nursery.takeBlocks();
  if (space.reserveForCopying(youngBytes))
    oldSpace.chooseSparseBlocks(compaction, youngBytes);
  else
    for (Address block : youngBlocks)
      kindAt(block) = BlockKind::Old;
  leaveEmbeddedObjectsInPlace(compaction);
  DormantRoots dormant;
  dormant.gather();
  oldSpace.prepareToMark();
  CollectionResult result = traceHeap(plan, pinned, &dormant);
  dormant.discardUnreached();

  unpinSmallObjects(pinned, [](Object &) {});
  oldSpace.sweep();
  largeObjects.sweepAll();
  jit::sweepCode();
  return result;
}

} // namespace jaot::gc
