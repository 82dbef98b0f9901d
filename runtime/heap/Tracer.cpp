#include "runtime/heap/Tracer.h"

#include "runtime/boot/Options.h"
#include "runtime/heap/CopySpace.h"
#include "runtime/heap/DormantRoots.h"
#include "runtime/heap/ReferenceFields.h"
#include "runtime/heap/WorkPool.h"

namespace jaot::gc {

namespace {

constexpr jint elementsPerSlice = 1024;
constexpr size_t cardsPerBatch = 64;
constexpr Address companionDistance = 128;
// Work is counted in objects, roughly.
constexpr size_t workPerCard = 8;
constexpr size_t workBetweenOffers = 512;
/// About half a millisecond. Less than that is done before a helper could wake.
constexpr size_t workBeforeHelp = 32 * 1024;

/// Most objects are so small that a call of memcpy would cost more than the copy.
[[gnu::always_inline]] inline void copyObject(Address to, Address from, size_t size) {
  constexpr size_t chunk = 16;
  auto copyAt = [&](size_t offset) { std::memcpy(memoryAt(to + offset), memoryAt(from + offset), chunk); };
  if (size > 4 * chunk) {
    std::memcpy(memoryAt(to), memoryAt(from), size);
  } else if (size >= chunk) {
    copyAt(0);
    copyAt(size - chunk);
    if (size > 2 * chunk) {
      copyAt(chunk);
      copyAt(size - 2 * chunk);
    }
  }
}

/// Whether an object that has keptBit will still be young when the young collection ends.
bool staysYoungInPlace(BlockKind kind, uint32_t status) {
  return kind == BlockKind::Eden || (kind == BlockKind::Large && !(status & (agedBit | oldBit)));
}

/// Delays work for long enough that the memory it reads has arrived.
template <class Item>
class PrefetchQueue {
public:
  bool isEmpty() const { return head == tail; }
  bool isFull() const { return tail - head == depth; }
  Item pop() { return items[head++ % depth]; }
  void push(Item item, const void *memory) {
    __builtin_prefetch(memory);
    items[tail++ % depth] = item;
  }

private:
  static constexpr size_t depth = 8;

  Item items[depth] = {};
  size_t head = 0;
  size_t tail = 0;
};

void drainAs(unsigned worker, WorkStack &&stack);

class alignas(128) Worker {
public:
  void join(const Trace &newTrace, bool isHelper) {
    trace = &newTrace;
    totals = {};
    hasCompany = isHelper;
    work = 0;
    nextOffer = isHelper || vmOptions().gcStress ? workBetweenOffers : workBeforeHelp;
    if (trace->plan.isFull)
      copies.reset();
    else
      copies.beginYoung(trace->plan.survivorBudget);
  }

  void leave(bool wasFull) {
    trace = nullptr;
    if (wasFull) {
      copies.reset();
      stack = WorkStack();
    }
  }

  /// Keeps the slot's object and updates the slot. Returns whether the object will still be young.
  template <bool IsFull>
  [[gnu::always_inline]] bool forward(Ref &slot) {
    Ref target = slot;
    Object *object = target.get();
    BlockKind kind = kindAt(addressOf(object));
    if (kind <= BlockKind::Old) {
      if (IsFull && kind == BlockKind::Old && mark(addressOf(object)))
        push({target, 0});
      return false;
    }
    if (!isEvacuated(kind))
      return kind == BlockKind::NewSurvivor || keepLarge(*object, IsFull);

    Header header = Header::of(*object);
    if (!header.isForwarded()) {
      if (header.status() & keptBit) [[unlikely]]
        return !IsFull && staysYoungInPlace(kind, header.status());
      const Class &klass = header.klass();
      header = evacuate<IsFull>(*object, header, kind);
      if (!IsFull && klass.kind == ClassKind::Instance && klass.referenceKind == ReferenceKind::None)
        evacuateCompanions(*object, klass);
    }
    slot = header.forwardee();
    return !IsFull && kindAt(addressOf(header.forwardee().get())) == BlockKind::NewSurvivor;
  }

  /// A young collection reads the header of each object that it reaches, so the slot waits for that.
  template <bool IsFull>
  [[gnu::always_inline]] void visit(Ref &slot) {
    if constexpr (IsFull) {
      forward<true>(slot);
    } else if (kindAt(addressOf(slot.get())) > BlockKind::Old) {
      if (waitingSlots.isFull())
        forwardWaitingSlot();
      waitingSlots.push(&slot, slot.get());
    }
  }

  void drainYoung() {
    while (true) {
      if (!stack.empty())
        process<false>(pop());
      else if (!waitingSlots.isEmpty())
        forwardWaitingSlot();
      else
        return;
    }
  }

  /// Marking reads only the bitmap, so here it is the object that waits, before it is scanned.
  void drainFull() {
    PrefetchQueue<WorkItem> waiting;
    while (!waiting.isEmpty() || !stack.empty()) {
      while (!waiting.isFull() && !stack.empty()) {
        WorkItem item = pop();
        waiting.push(item, item.object.get());
      }
      process<true>(waiting.pop());
    }
    flushLiveBytes();
  }

  const Trace *trace = nullptr;
  WorkStack stack;
  std::vector<Object *> discovered;
  TraceTotals totals;

private:
  /// push_back would have the halves stored and the whole loaded, which stalls.
  [[gnu::always_inline]] void push(WorkItem item) { stack.emplace_back() = item; }

  WorkItem pop() {
    WorkItem item = stack.back();
    stack.pop_back();
    return item;
  }

  /// A young holder's card is marked for nothing, which is cheaper than asking whether it is young.
  [[gnu::always_inline]] void forwardWaitingSlot() {
    if (Ref *slot = waitingSlots.pop(); forward<false>(*slot))
      markCard(slot);
  }

  bool mark(Address object) const {
    if (isObjectStart(object))
      return false;
    if (hasCompany)
      return !(__atomic_fetch_or(&objectStartsAt(object), startBitOf(object), __ATOMIC_RELAXED) &
               startBitOf(object));
    recordObjectStart(object);
    return true;
  }

  [[gnu::noinline]] bool keepLarge(Object &object, bool isFull) {
    uint32_t status = statusOf(object);
    uint32_t settled = isFull ? keptBit : keptBit | oldBit;
    if (!(status & settled) && !(object.status.fetch_or(keptBit, std::memory_order_relaxed) & keptBit))
      stack.push_back({Ref::to(&object), 0});
    return !isFull && staysYoungInPlace(BlockKind::Large, status);
  }

  /// Returns the header that forwards to the copy. A worker that loses the race leaves a gap.
  template <bool IsFull>
  [[gnu::always_inline]] Header evacuate(Object &object, Header header, BlockKind kind) {
    const Class &klass = header.klass();
    size_t size = objectSize(object, klass);
    Address to = !IsFull && kind == BlockKind::Eden ? copies.allocateSurvivor(size) : 0;
    if (to) {
      totals.agedBytes += size;
    } else {
      to = copies.allocateOld(size);
      totals.resurvivedBytes += kind == BlockKind::Survivor ? size : 0;
    }
    copyObject(to, addressOf(&object), size);
    header.storeIn(objectAt(to));

    Header forwarding = Header::forwardingTo(objectAt(to));
    if (!hasCompany)
      forwarding.storeIn(object);
    else if (!forwarding.tryReplace(object, header))
      return Header::of(object);
    recordObjectStart(to);
    if (IsFull || hasSlots(klass))
      push({forwarding.forwardee(), 0});
    else
      ++work;
    return forwarding;
  }

  /// What was allocated with an object, as a string's bytes are, will be read with it. Those are in the cache
  /// now, and copying them at once keeps them beside it. The slots are updated when its copy is scanned.
  [[gnu::always_inline]] void evacuateCompanions(Object &original, const Class &klass) {
    for (ReferenceRun run : klass.referenceRuns) {
      for (Ref slot : std::span(&original.at<Ref>(run.offset), run.count)) {
        Address companion = addressOf(slot.get());
        if (companion - addressOf(&original) + companionDistance > 2 * companionDistance ||
            !isEvacuated(kindAt(companion)))
          continue;
        if (Header header = Header::of(*slot.get()); !header.isForwarded() && !(header.status() & keptBit))
          evacuate<false>(*slot.get(), header, kindAt(companion));
      }
    }
  }

  template <bool IsFull>
  [[gnu::always_inline]] void process(WorkItem item) {
    if (item.part == 0) [[likely]]
      scanObject<IsFull>(*item.object.get());
    else if (item.object.bits)
      scanSlice<IsFull>(static_cast<ObjectArray &>(*item.object.get()), item.part - 1);
    else
      scanCards<IsFull>(item.part - 1);
    if (++work >= nextOffer) [[unlikely]]
      offerWork();
  }

  template <bool IsFull>
  [[gnu::always_inline]] void scanObject(Object &object) {
    const Class &klass = *object.klass;
    if constexpr (IsFull) {
      countLive(object);
      if (klass.canUnload) [[unlikely]]
        keepMirror(klass);
    }
    if (klass.referenceKind != ReferenceKind::None) [[unlikely]]
      scanReference<IsFull>(object);
    else if (klass.kind == ClassKind::ObjectArray && static_cast<Array &>(object).length > elementsPerSlice)
      pushSlices(static_cast<Array &>(object));
    else
      forEachSlot(object, [&](Ref &slot) __attribute__((always_inline)) { visit<IsFull>(slot); });
  }

  [[gnu::noinline]] void pushSlices(Array &array) {
    for (uint32_t part = (array.length - 1) / elementsPerSlice + 1; part > 0; --part)
      stack.push_back({Ref::to(&array), part});
  }

  template <bool IsFull>
  [[gnu::noinline]] void scanSlice(ObjectArray &array, size_t slice) {
    Ref *first = array.data() + slice * elementsPerSlice;
    forEachSlotWithin(array, addressOf(first), addressOf(first + elementsPerSlice),
                      [&](Ref &slot) __attribute__((always_inline)) { visit<IsFull>(slot); });
    work += elementsPerSlice / 16;
  }

  template <bool IsFull>
  [[gnu::noinline]] void scanCards(size_t batch) {
    constexpr size_t prefetchDistance = 2;
    std::span<const DirtyCard> cards = trace->cards.subspan(batch * cardsPerBatch);
    cards = cards.first(std::min(cards.size(), cardsPerBatch));
    for (size_t i = 0; i < cards.size(); ++i) {
      if (i + prefetchDistance < cards.size())
        prefetch(cards[i + prefetchDistance]);
      forEachSlotIn(cards[i], [&](Ref &slot) __attribute__((always_inline)) { visit<IsFull>(slot); });
    }
    work += cards.size() * workPerCard;
  }

  template <bool IsFull>
  [[gnu::noinline]] void scanReference(Object &object) {
    Reference reference(object);
    const Ref *skipped = isWeakNow(reference) ? &reference.referent() : nullptr;
    if (skipped)
      discovered.push_back(&object);
    forEachSlot(object, [&](Ref &slot) {
      if (&slot != skipped)
        visit<IsFull>(slot);
    });
  }

  /// What a build clears would depend on stale words in its stack, so it clears nothing.
  bool isWeakNow(Reference reference) {
    BlockKind kind = kindAt(addressOf(reference.referent().get()));
    if (kind == BlockKind::None || (kind == BlockKind::Old && !trace->plan.isFull) || vmOptions().isBuildTime)
      return false;
    if (reference.kind() == ReferenceKind::Soft && reference.idleTime() < trace->plan.softReferenceLifetime) {
      ++totals.keptSoftReferents;
      return false;
    }
    return reference.kind() != ReferenceKind::Final || !reference.next().bits;
  }

  /// The handle itself is updated later, with the other weak ones.
  [[gnu::noinline]] void keepMirror(const Class &klass) {
    Ref mirror = Ref::to(klass.mirror());
    forward<true>(mirror);
  }

  void countLive(const Object &object) {
    Address address = addressOf(&object);
    if (alignDown(address, blockSize) != countedBlock) {
      if (kindAt(address) == BlockKind::Large)
        return;
      flushLiveBytes();
      countedBlock = alignDown(address, blockSize);
    }
    size_t size = objectSize(object);
    countedBytes += size;
    markLines(address, size);
  }

  /// Racing workers may lose an update, which only makes the block look sparser than it is.
  void flushLiveBytes() {
    if (countedBytes) {
      std::atomic_ref liveBytes(blockAt(countedBlock).liveBytes);
      liveBytes.store(liveBytes.load(std::memory_order_relaxed) + countedBytes, std::memory_order_relaxed);
    }
    totals.markedBytes += countedBytes;
    countedBlock = countedBytes = 0;
  }

  [[gnu::noinline]] void offerWork() {
    nextOffer = work + workBetweenOffers;
    hasCompany = hasCompany || (stack.size() > 1 && startHelpers(drainAs));
    if (hasCompany)
      shareWork(stack);
  }

  CopySpace copies;
  PrefetchQueue<Ref *> waitingSlots;
  bool hasCompany = false; // Then claiming an object takes an atomic instruction.
  size_t work = 0;
  size_t nextOffer = 0;
  Address countedBlock = 0;
  size_t countedBytes = 0;
};

constinit std::array<Worker, maxWorkers> workers;
constexpr Worker &leader = workers[0];

void drainAs(unsigned index, WorkStack &&stack) {
  Worker &worker = workers[index];
  if (!worker.trace)
    worker.join(*leader.trace, true);
  worker.stack.insert(worker.stack.end(), stack.begin(), stack.end());
  if (worker.trace->plan.isFull)
    worker.drainFull();
  else
    worker.drainYoung();
}

} // namespace

Trace::Trace(const TracePlan &plan, std::span<Object *const> pinned, std::span<const DirtyCard> cards)
    : plan(plan), cards(cards) {
  leader.join(*this, false);
  for (auto part = static_cast<uint32_t>((cards.size() + cardsPerBatch - 1) / cardsPerBatch); part > 0;
       --part)
    leader.stack.push_back({{}, part});
  for (Object *object : pinned) {
    if (plan.isFull && kindAt(addressOf(object)) != BlockKind::Large)
      recordObjectStart(addressOf(object));
    leader.stack.push_back({Ref::to(object), 0});
  }
}

Trace::~Trace() {
  for (Worker &worker : workers)
    worker.leave(plan.isFull);
}

void Trace::visit(Ref &slot) { plan.isFull ? leader.visit<true>(slot) : leader.visit<false>(slot); }

void Trace::visitRoot(Ref &slot) { plan.isFull ? leader.forward<true>(slot) : leader.forward<false>(slot); }

void Trace::complete() {
  do
    leadWork(drainAs);
  while (dormant && dormant->visitReached(*this));
}

bool Trace::survives(Ref &slot) const {
  Object *object = slot.get();
  BlockKind kind = kindAt(addressOf(object));
  if (kind <= BlockKind::Old)
    return kind == BlockKind::None || !plan.isFull || isObjectStart(addressOf(object));

  Header header = Header::of(*object);
  if (header.isForwarded())
    slot = header.forwardee();
  else if (kind != BlockKind::NewSurvivor && !(header.status() & (plan.isFull ? keptBit : keptBit | oldBit)))
    return false;
  if (!plan.isFull && (kindAt(addressOf(slot.get())) == BlockKind::NewSurvivor ||
                       (!header.isForwarded() && staysYoungInPlace(kind, header.status()))))
    markCard(&slot);
  return true;
}

std::vector<Object *> Trace::takeDiscoveredReferences() {
  std::vector<Object *> all;
  for (Worker &worker : workers) {
    all.insert(all.end(), worker.discovered.begin(), worker.discovered.end());
    worker.discovered = std::vector<Object *>();
  }
  return all;
}

TraceTotals Trace::totals() const {
  TraceTotals sum;
  for (const Worker &worker : workers) {
    if (!worker.trace)
      continue;
    sum.agedBytes += worker.totals.agedBytes;
    sum.resurvivedBytes += worker.totals.resurvivedBytes;
    sum.markedBytes += worker.totals.markedBytes;
    sum.keptSoftReferents += worker.totals.keptSoftReferents;
    ++sum.workers;
  }
  return sum;
}

} // namespace jaot::gc
