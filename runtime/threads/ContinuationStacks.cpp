#include "runtime/threads/ContinuationStacks.h"

#include "runtime/boot/Options.h"
#include "runtime/heap/Layout.h"
#include "runtime/threads/PlatformThread.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <mutex>
#include <sched.h>
#include <sys/mman.h>
#include <vector>

namespace jaot {
namespace {

using Use = ContinuationStack::Use;

using layout::pageSize;
constexpr size_t stacksPerSlab = 64;
/// Page tables cost 2 KB for each megabyte of every stack, so this is less than a platform thread's.
constexpr size_t defaultStackSize = 896 << 10;
/// Packing starts once this many stacks are in memory.
constexpr size_t residentTarget = 2048;
/// Free stacks keep their pages, up to this many.
constexpr size_t mostWarmStacks = 256;

using Slab = std::array<ContinuationStack, stacksPerSlab>;

/// An odd number of pages, so that the tops of the stacks spread over the sets of the TLB.
size_t stackStride() {
  size_t usable = vmOptions().stackSize ? usableStackSize(0) : defaultStackSize;
  return (((usable + stackSlack) / pageSize) | 1) * pageSize;
}

/// The two are in one slab, in this order.
void discardPages(const ContinuationStack &first, const ContinuationStack &last) {
  uintptr_t low = first.base - stackStride();
  madvise(reinterpret_cast<void *>(low), last.base - low, MADV_DONTNEED);
}

struct Pool {
  LeafMutex lock;
  std::vector<Slab *> slabs;
  std::vector<ContinuationStack *> warm; // Free, with pages.
  std::vector<ContinuationStack *> cold; // Free, without.
  std::vector<ContinuationStack *> run;
  std::atomic<size_t> residentCount = 0;
  size_t clockHand = 0; // The slab to pack next.

  bool addSlab() {
    size_t stride = stackStride();
    void *memory = mmap(nullptr, stride * stacksPerSlab, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
      return false;
    madvise(memory, stride * stacksPerSlab, MADV_NOHUGEPAGE);
    Slab &slab = *slabs.emplace_back(new Slab());
    for (size_t index = stacksPerSlab; index-- != 0;) {
      uintptr_t low = reinterpret_cast<uintptr_t>(memory) + index * stride;
      slab[index].limit = low + stackSlack;
      slab[index].base = low + stride;
      cold.push_back(&slab[index]);
    }
    return true;
  }
};

// Never destroyed: daemon threads run on while the process exits.
Pool &pool() {
  static Pool &instance = *new Pool();
  return instance;
}

ContinuationStack *takeLast(std::vector<ContinuationStack *> &stacks) {
  ContinuationStack *stack = stacks.back();
  stacks.pop_back();
  return stack;
}

bool beginPacking(ContinuationStack &stack) {
  Use idle = Use::Idle;
  if (stack.isRecent.exchange(false, std::memory_order_relaxed) ||
      !stack.use.compare_exchange_strong(idle, Use::Packing))
    return false;
  std::span<const char> frames = stack.restingFrames();
  stack.packedFrames = std::make_unique_for_overwrite<char[]>(frames.size());
  std::memcpy(stack.packedFrames.get(), frames.data(), frames.size());
  return true;
}

/// Packs what has not run since the last visit. Neighbours share a system call.
void pack(Slab &slab) {
  for (size_t first = 0; first < slab.size();) {
    size_t end = first;
    while (end < slab.size() && beginPacking(slab[end]))
      ++end;
    if (end != first)
      discardPages(slab[first], slab[end - 1]);
    pool().residentCount -= end - first;
    for (; first != end; ++first)
      slab[first].use.store(Use::Packed, std::memory_order_release);
    ++first;
  }
}

} // namespace

// Only a new thread makes others pack. Threads that keep waking one another therefore settle in memory,
// however many they are, and a switch among them never needs the kernel.
ContinuationStack *ContinuationStack::allocate(Object &continuation) {
  Pool &stacks = pool();
  ContinuationStack *stack = nullptr;
  Slab *toPack = nullptr;
  {
    std::lock_guard guard(stacks.lock);
    if (!stacks.warm.empty()) {
      stack = takeLast(stacks.warm);
    } else {
      if (stacks.cold.empty() && !stacks.addSlab())
        return nullptr;
      stack = takeLast(stacks.cold);
      if (++stacks.residentCount > residentTarget)
        toPack = stacks.slabs[stacks.clockHand++ % stacks.slabs.size()];
    }
  }
  if (toPack)
    pack(*toPack);
  stack->continuation = &continuation;
  stack->hasEnded = false;
  stack->use.store(Use::Claimed, std::memory_order_relaxed);
  return stack;
}

void ContinuationStack::release() {
  bool isResident = !packedFrames;
  packedFrames.reset();
  locks.clear();
  continuation = nullptr;
  use.store(Use::Free, std::memory_order_relaxed);

  Pool &stacks = pool();
  std::unique_lock guard(stacks.lock);
  if (!isResident)
    return stacks.cold.push_back(this);
  stacks.warm.push_back(this);
  if (stacks.warm.size() < 2 * mostWarmStacks)
    return;

  // The older half goes at once, since threads that end together tend to be neighbours.
  std::vector<ContinuationStack *> cooling(stacks.warm.begin(), stacks.warm.begin() + mostWarmStacks);
  stacks.warm.erase(stacks.warm.begin(), stacks.warm.begin() + mostWarmStacks);
  guard.unlock();
  std::ranges::sort(cooling, {}, &ContinuationStack::base);
  for (size_t first = 0, last = 0; first < cooling.size(); first = ++last) {
    while (last + 1 < cooling.size() && cooling[last + 1]->base == cooling[last]->base + stackStride())
      ++last;
    discardPages(*cooling[first], *cooling[last]);
  }
  guard.lock();
  stacks.residentCount -= cooling.size();
  stacks.cold.insert(stacks.cold.end(), cooling.rbegin(), cooling.rend());
}

bool ContinuationStack::tryClaim() {
  Use seen = Use::Idle;
  while (!use.compare_exchange_weak(seen, Use::Claimed, std::memory_order_acquire)) {
    if (seen == Use::Claimed || seen == Use::Free)
      return false;
    if (seen == Use::Packing) {
      sched_yield();
      seen = Use::Packed;
    }
  }
  if (seen == Use::Packed) {
    std::memcpy(rest.top, packedFrames.get(), restingFrames().size());
    packedFrames.reset();
    ++pool().residentCount;
  }
  return true;
}

void ContinuationStack::claim() {
  while (!tryClaim())
    whileSafe([] { sched_yield(); });
}

void ContinuationStack::listAsRun() {
  isListedAsRun = true;
  std::lock_guard guard(pool().lock);
  pool().run.push_back(this);
}

std::span<const char> ContinuationStack::restingFrames() const {
  size_t size = base - reinterpret_cast<uintptr_t>(rest.top);
  return {packedFrames ? packedFrames.get() : reinterpret_cast<const char *>(rest.top), size};
}

void forEachContinuationStack(FunctionRef<void(ContinuationStack &)> visit) {
  for (Slab *slab : pool().slabs)
    for (ContinuationStack &stack : *slab)
      if (stack.use != Use::Free)
        visit(stack);
}

void forEachRunContinuationStack(FunctionRef<void(ContinuationStack &)> visit) {
  for (ContinuationStack *stack : pool().run)
    if (stack->use != Use::Free)
      visit(*stack);
}

void forgetRunContinuationStacks(FunctionRef<bool(ContinuationStack &)> shouldForget) {
  std::erase_if(pool().run, [&](ContinuationStack *stack) {
    stack->isListedAsRun = stack->use != Use::Free && !shouldForget(*stack);
    return !stack->isListedAsRun;
  });
}

} // namespace jaot
