// The stacks of continuations.
//
// They are cut from large mappings with no guard pages, since a process may have only 65,530 mappings; the
// stack limit and its slack protect them. Frames never move, yet a page or two for each of a million parked
// threads would be too much. So when many stacks are in memory, those that have been idle longest are packed:
// their few hundred bytes go to the C heap and their pages to the system, until they run again.
#pragma once

#include "runtime/threads/JavaStack.h"

#include <memory>
#include <span>

namespace jaot {

struct ContinuationStack : JavaStack {
  enum class Use : uint8_t {
    Free,
    Claimed, // Running, or being walked.
    Idle,
    Packing,
    Packed,
  };

  /// A claimed one, or null if address space has run out. Never a safepoint.
  static ContinuationStack *allocate(Object &continuation);
  /// It is claimed, or the world is stopped.
  void release();

  /// Brings its frames back to their place, and keeps them there until unclaim.
  void claim();
  /// False if it is claimed already.
  bool tryClaim();
  void unclaim() { use.store(Use::Idle, std::memory_order_release); }

  void noteRunning() {
    isRecent.store(true, std::memory_order_relaxed);
    idleCollections = 0;
    if (!isListedAsRun)
      listAsRun();
  }

  /// Its frames, wherever they are. It is not running.
  std::span<const char> restingFrames() const;

  Object *continuation = nullptr; // Weak.
  size_t locksAtEntry = 0;        // For one that is no virtual thread.
  bool hasEnded = false;

  std::atomic<Use> use{Use::Free};
  std::atomic<bool> isRecent{false};
  bool isListedAsRun = false;
  std::unique_ptr<char[]> packedFrames;

private:
  void listAsRun();
};

// These are for a stopped world, and leave out free stacks.
void forEachContinuationStack(FunctionRef<void(ContinuationStack &)> visit);
/// Those that have run, and not been forgotten since.
void forEachRunContinuationStack(FunctionRef<void(ContinuationStack &)> visit);
void forgetRunContinuationStacks(FunctionRef<bool(ContinuationStack &)> shouldForget);

} // namespace jaot
