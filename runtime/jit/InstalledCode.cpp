#include "runtime/jit/InstalledCode.h"

#include "runtime/boot/Options.h"
#include "runtime/heap/Heap.h"
#include "runtime/interpreter/Routine.h"
#include "runtime/jit/CompileQueue.h"
#include "runtime/stack/CompiledCalls.h"
#include "runtime/threads/DormantStacks.h"
#include "runtime/threads/Safepoint.h"

#include <algorithm>
#include <fcntl.h>
#include <map>
#include <mutex>
#include <unistd.h>

namespace jaot::jit {

struct InstalledCode {
  CodeBlock block;
  std::span<const FunctionEntry> functions;
  Candidate *candidate; // Null once it has been replaced or discarded.
  std::vector<Dependency> dependencies;
  bool isRunning = false; // As of the latest full collection.
  unsigned youngCollections = 0;

  bool embedsObjects() const { return std::ranges::any_of(dependencies, &Dependency::isEmbedded); }
};

constinit LeafMutex codeLock;

namespace {

/// By address.
std::map<uintptr_t, InstalledCode> &allCode() {
  static std::map<uintptr_t, InstalledCode> all;
  return all;
}

/// Code whose objects may be young.
constinit std::vector<InstalledCode *> recentCode;

InstalledCode *findCode(uintptr_t address) {
  auto after = allCode().upper_bound(address);
  return after != allCode().begin() && std::prev(after)->second.block.contains(address)
             ? &std::prev(after)->second
             : nullptr;
}

void publish(CodeAddress &slot, CodeAddress code) {
  std::atomic_ref(slot).store(code, std::memory_order_release);
}

/// Zero sends calls back to the interpreter.
void redirect(Candidate &candidate, CodeAddress entry) {
  candidate.entry = entry;
  candidate.restartCountdown();
  if (!candidate.loop)
    interpreter::setMachineCode(candidate.method, entry);
  for (LinkedSlot linked : candidate.slots)
    publish(*linked.slot, entry ? entry : interpreter::addressOfStub(jaotInterpretSelected));
  if (!entry)
    candidate.slots.clear();
}

void discard(InstalledCode &code) {
  if (Candidate *candidate = std::exchange(code.candidate, nullptr)) {
    candidate->code = nullptr;
    candidate->level = Level::Interpreted;
    redirect(*candidate, 0);
  }
}

void freeDiscardedCode() {
  recentCode.clear(); // A full collection leaves nothing young.
  std::erase_if(allCode(), [](const auto &entry) {
    const InstalledCode &code = entry.second;
    if (code.candidate || code.isRunning)
      return false;
    for (Dependency dependency : code.dependencies)
      dependency.handle.release();
    if (!code.functions.empty())
      unregisterCode(code.functions);
    freeCode(code.block);
    return true;
  });
}

/// A return address counts, and so does an entry that a caller has loaded and not yet called.
void findRunningCode() {
  for (auto &[address, code] : allCode())
    code.isRunning = false;
  auto scan = [](const void *begin, const void *end) {
    for (const auto *word = static_cast<const uint32_t *>(begin); word + 1 <= end; ++word)
      if (InstalledCode *code = isRunTimeCode(*word) ? findCode(*word) : nullptr)
        code->isRunning = true;
  };
  visitThreadRoots({scan, [](Object *&) {}}, false);
  forEachDormantStack([&](DormantStack stack) { stack.visit(scan); });
  // A thread in foreign code has left its return address in its anchor.
  forEachThread([&](Thread &thread) {
    if (thread.anchor.stackPointer)
      scan(&thread.anchor.programCounter, &thread.anchor.programCounter + 1);
  });
}

void addToPerfMap(const Compilation &compilation) {
  static const int file = open(concat("/tmp/perf-", getpid(), ".map").c_str(),
                               O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (file >= 0)
    dprintf(file, "%zx %zx %s\n", compilation.block.address, compilation.block.size,
            nameOf(compilation).c_str());
}

} // namespace

std::string nameOf(const Compilation &compilation) {
  return concat(compilation.candidate.method.externalName(),
                compilation.level == Level::Quick ? " [quick" : " [optimized",
                compilation.loop ? concat(", loop at ", compilation.loop->header) : "", ']');
}

void install(Compilation &compilation) {
  if (vmOptions().writesPerfMap)
    addToPerfMap(compilation);
  if (!compilation.functions.empty())
    registerCode(compilation.functions);

  std::lock_guard lock(codeLock);
  Candidate &candidate = compilation.candidate;
  CodeBlock block = std::exchange(compilation.block, {});
  InstalledCode &code = allCode()[block.address];
  code = {block, compilation.functions, &candidate, compilation.takeDependencies()};
  if (code.embedsObjects())
    recentCode.push_back(&code);
  if (InstalledCode *replaced = std::exchange(candidate.code, &code))
    replaced->candidate = nullptr;
  candidate.level = compilation.level;
  redirect(candidate, compilation.entry);
}

void linkDispatchSlot(Class &receiver, const Method &resolved, Method &selected) {
  uint32_t index = resolved.dispatchIndex;
  if (index == Method::noDispatchIndex)
    return;
  CodeAddress &slot = resolved.holder->isInterface()
                          ? receiver.interfaceEntry(*resolved.holder).code.get()[index]
                          : receiver.vtableCode()[index];
  if (slot == selected.code)
    return;
  std::lock_guard lock(codeLock);
  CodeAddress entry = selected.code;
  if (InstalledCode *code = findCode(entry); code && slot != entry)
    code->candidate->slots.push_back({&receiver, &slot});
  publish(slot, entry);
}

void noteUnresolvedInstruction(uintptr_t address) {
  std::unique_lock lock(codeLock);
  InstalledCode *code = findCode(address);
  Candidate *candidate = code ? code->candidate : nullptr;
  lock.unlock();
  if (candidate)
    onOutdatedCode(*candidate);
}

void forEachObjectToPin(bool isFull, FunctionRef<void(Object &)> pin) {
  if (!isFull) {
    std::erase_if(recentCode, [&](InstalledCode *code) {
      for (Dependency &dependency : code->dependencies)
        if (dependency.isEmbedded)
          pin(*dependency.handle.get());
      return ++code->youngCollections >= collectionsUntilOld;
    });
  } else if (!allCode().empty()) {
    findRunningCode();
    for (auto &[address, code] : allCode())
      for (Dependency &dependency : code.dependencies)
        if (code.isRunning)
          pin(*dependency.handle.get());
  }
}

void forEachEmbeddedObject(FunctionRef<void(Object &)> leaveInPlace) {
  for (auto &[address, code] : allCode())
    for (Dependency &dependency : code.dependencies)
      if (dependency.isEmbedded && code.candidate)
        leaveInPlace(*dependency.handle.get());
}

void discardIdleCodeThatEmbedsObjects() {
  for (auto &[address, code] : allCode())
    if (!code.isRunning && code.embedsObjects())
      discard(code);
}

void sweepCode() {
  if (!isWatching())
    return;
  dropRequestsOfDeadClasses();
  interpreter::forgetDeadReceivers();
  for (auto &[address, code] : allCode()) {
    if (!std::ranges::all_of(code.dependencies, [](Dependency &each) { return each.handle.get(); }))
      discard(code);
    if (!code.candidate)
      continue;
    // The table may be that of a superclass, which lives on.
    std::erase_if(code.candidate->slots, [](LinkedSlot linked) {
      if (!linked.receiver->mirror())
        *linked.slot = interpreter::addressOfStub(jaotInterpretSelected);
      return !linked.receiver->mirror();
    });
  }
  freeDiscardedCode();
}

} // namespace jaot::jit
