#include "runtime/interpreter/Routine.h"

#include "runtime/interpreter/Translator.h"
#include "runtime/loader/Module.h"
#include "runtime/threads/Mutex.h"

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <mutex>

namespace jaot {

using namespace interpreter;

struct InterpreterCache {
  using SiteTable = std::atomic<Routine *>; // The first of an array, by bytecode index.

  explicit InterpreterCache(const Class &klass) : methodCount(klass.methods.size()) {}

  uint32_t methodCount;
  std::vector<std::unique_ptr<Routine>> methods;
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
    cache.ownedSites = std::make_unique<std::atomic<InterpreterCache::SiteTable *>[]>(cache.methodCount);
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
  if (!peekRoutine(method))
    method.nativeCode.store(cacheOf(*method.holder).methods.emplace_back(translateMethod(method)).get(),
                            std::memory_order_release);
  return *peekRoutine(method);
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
    routine->method->nativeCode = nullptr;
  for (Handle handle : cache->handles)
    handle.release();
}

void printInterpreterStatistics() {
  struct Row {
    uint64_t calls;
    uint64_t backEdges;
    bool isJdk;
    std::string name;
  };
  std::vector<Row> rows;
  forEachClass([&](Class &klass) {
    for (const Method &method : klass.methods)
      if (const Routine *routine = peekRoutine(method))
        rows.push_back({routine->calls, routine->backEdges, klass.module->isJdk, method.externalName()});
  });
  std::ranges::sort(rows, std::greater(), [](const Row &row) { return row.calls + row.backEdges; });

  std::fprintf(stderr, "interpreted methods: %zu, of the program: %td\n", rows.size(),
               std::ranges::count(rows, false, &Row::isJdk));
  if (!rows.empty())
    std::fprintf(stderr, "%12s %12s  %-7s  %s\n", "calls", "back edges", "origin", "method");
  for (const Row &row : rows)
    std::fprintf(stderr, "%12" PRIu64 " %12" PRIu64 "  %-7s  %s\n", row.calls, row.backEdges,
                 row.isJdk ? "jdk" : "program", row.name.c_str());
}

} // namespace jaot
