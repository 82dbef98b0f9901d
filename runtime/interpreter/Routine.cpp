#include "runtime/interpreter/Routine.h"

#include "runtime/interpreter/Translator.h"
#include "runtime/threads/Mutex.h"

#include <algorithm>
#include <mutex>

namespace jaot {

using namespace interpreter;

struct InterpreterCache {
  using SiteTable = std::atomic<Routine *>; // The first of an array, by bytecode index.

  explicit InterpreterCache(const Class &klass) : methods(klass.methods.size()) {}

  std::vector<std::unique_ptr<Routine>> methods; // By method index.
  std::vector<Handle> handles;
  Handle staticBases[2]; // Of the primitives, and of the references.

  /// The routines of single instructions, by method index. Read with no lock.
  std::atomic<std::atomic<SiteTable *> *> sites = nullptr;
  std::unique_ptr<std::atomic<SiteTable *>[]> ownedSites;
  std::vector<std::unique_ptr<SiteTable[]>> siteTables;
  std::vector<std::unique_ptr<Routine>> instructions;
};

namespace {

/// Guards every cache and every translation. Its holder runs no Java and reaches no safepoint.
constinit Mutex cacheMutex;

InterpreterCache &cacheOf(Class &klass) {
  if (!klass.interpreterCache.load(std::memory_order_relaxed))
    klass.interpreterCache.store(new InterpreterCache(klass), std::memory_order_release);
  return *klass.interpreterCache.load(std::memory_order_relaxed);
}

/// Under cacheMutex.
Routine *findRoutine(const Method &method) {
  InterpreterCache *cache = method.holder->interpreterCache.load(std::memory_order_relaxed);
  return cache ? cache->methods[method.index()].get() : nullptr;
}

Routine *peekInstruction(const Method &method, uint32_t bytecodeIndex) {
  InterpreterCache *cache = method.holder->interpreterCache.load(std::memory_order_acquire);
  auto *sites = cache ? cache->sites.load(std::memory_order_acquire) : nullptr;
  auto *table = sites ? sites[method.index()].load(std::memory_order_acquire) : nullptr;
  return table ? table[bytecodeIndex].load(std::memory_order_acquire) : nullptr;
}

[[gnu::noinline]] Routine &addInstruction(Method &method, uint32_t bytecodeIndex) {
  const Code &code = *method.bytecode();
  std::lock_guard lock(cacheMutex);
  InterpreterCache &cache = cacheOf(*method.holder);
  if (!cache.sites) {
    cache.ownedSites = std::make_unique<std::atomic<InterpreterCache::SiteTable *>[]>(cache.methods.size());
    cache.sites = cache.ownedSites.get();
  }
  auto &table = cache.ownedSites[method.index()];
  if (!table)
    table = cache.siteTables.emplace_back(std::make_unique<InterpreterCache::SiteTable[]>(code.bytes.size()))
                .get();
  auto &site = table.load()[bytecodeIndex];
  if (!site)
    site = cache.instructions.emplace_back(translateInstruction(method, bytecodeIndex)).get();
  return *site;
}

} // namespace

namespace interpreter {

size_t Routine::labelFrom(uint32_t bytecodeIndex) const {
  return std::ranges::lower_bound(labels, bytecodeIndex, {}, &Label::bytecodeIndex) - labels.begin();
}

Op *Routine::opAt(uint32_t bytecodeIndex, uint32_t stackDepth) {
  Label &label = labels[labelFrom(bytecodeIndex)];
  if (Op *op = __atomic_load_n(&label.op, __ATOMIC_ACQUIRE))
    return op;
  std::lock_guard lock(cacheMutex);
  if (!label.op)
    translateFrom(*this, bytecodeIndex, stackDepth);
  return label.op;
}

Routine &routineOf(Method &method) {
  if (Routine *routine = peekRoutine(method))
    return *routine;
  if (method.holder->state.load(std::memory_order_acquire) == ClassState::Loaded)
    linkClass(*method.holder);
  if (!method.bytecode())
    raise("java/lang/AbstractMethodError", '\'', method.externalName(), '\'');

  std::lock_guard lock(cacheMutex);
  std::unique_ptr<Routine> &routine = cacheOf(*method.holder).methods[method.index()];
  if (!routine)
    routine = translateMethod(method);
  // If setMachineCode runs meanwhile, either it clears this store or the test sees its code.
  method.nativeCode = routine.get();
  std::atomic_thread_fence(std::memory_order_seq_cst);
  if (runsCompiled(method))
    method.nativeCode = nullptr;
  return *routine;
}

void setMachineCode(Method &method, CodeAddress code) {
  std::atomic_ref(method.code).store(code ? code : addressOfStub(jaotInterpretDirect));
  method.nativeCode = nullptr;
}

bool hasRun(const Method &method) {
  std::lock_guard lock(cacheMutex);
  return findRoutine(method) != nullptr;
}

std::optional<Observations> observationsOf(const Method &method) {
  std::lock_guard lock(cacheMutex);
  const Routine *routine = findRoutine(method);
  return routine ? std::optional(routine->observations()) : std::nullopt;
}

Observations Routine::observations() const {
  Observations seen{calls, {}, {receiverCounters.begin(), receiverCounters.end()}};
  for (const Op *op : edgeCounters)
    if (uint64_t count = op->wide())
      seen.edges[{op->bytecodeIndex, op->a}] += count;
  return seen;
}

void forEachRoutine(FunctionRef<void(Routine &)> visit) {
  forEachClass([&](Class &klass) {
    if (InterpreterCache *cache = klass.interpreterCache)
      for (const auto &routine : cache->methods)
        if (routine)
          visit(*routine);
  });
}

void forgetDeadReceivers() {
  forEachRoutine([](Routine &routine) {
    for (ReceiverCounter &counter : routine.receiverCounters) {
      for (unsigned slot = 0; slot < ReceiverCounter::width; ++slot) {
        if (counter.classes[slot] && !counter.classes[slot]->mirror()) {
          counter.classes[slot] = nullptr;
          counter.others += std::exchange(counter.counts[slot], 0);
        }
      }
    }
  });
}

Routine &routineOfInstruction(Method &method, uint32_t bytecodeIndex) {
  Routine *routine = peekInstruction(method, bytecodeIndex);
  return routine ? *routine : addInstruction(method, bytecodeIndex);
}

uint32_t holdForClass(Class &klass, Object *object, HandleKind kind) {
  std::lock_guard lock(cacheMutex);
  return operandFor(*cacheOf(klass).handles.emplace_back(Handle::make(object, kind)).slot);
}

uint32_t holdStaticBase(const Field &field) {
  std::lock_guard lock(cacheMutex);
  InterpreterCache &cache = cacheOf(*field.holder);
  Handle &base = cache.staticBases[field.type == Type::Reference];
  if (!base)
    base = cache.handles.emplace_back(Handle::make(field.staticBase(), HandleKind::WeakInFullCollection));
  return operandFor(*base.slot);
}

} // namespace interpreter

void releaseInterpreterCache(Class &klass) {
  std::unique_ptr<InterpreterCache> cache(klass.interpreterCache.exchange(nullptr));
  if (!cache)
    return;
  for (const auto &routine : cache->methods)
    if (routine)
      routine->method->nativeCode = nullptr;
  for (Handle handle : cache->handles)
    handle.release();
}

} // namespace jaot
