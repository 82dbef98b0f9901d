#include "runtime/jit/CompileQueue.h"

#include "runtime/boot/BootState.h"
#include "runtime/boot/Options.h"
#include "runtime/jit/InstalledCode.h"
#include "runtime/support/Clock.h"
#include "runtime/support/Concat.h"
#include "runtime/threads/Lifecycle.h"
#include "runtime/threads/PlatformThread.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <mutex>
#include <utility>

namespace jaot::jit {
namespace {

constexpr size_t compilerStackSize = size_t{64} << 20; // LLVM recurses over long chains of values.

constinit std::vector<Candidate *> queue; // Under codeLock.
constinit std::atomic<bool> isStarted = false;
constinit std::atomic<bool> isAbandoned = false;
constinit std::atomic<bool> isWorking = false;
constinit std::atomic<uint32_t> pauses = 0;
constinit std::atomic<uint32_t> requests = 0;
constinit std::atomic<uint32_t> completions = 0;

struct Totals {
  unsigned count;
  int64_t nanoseconds;
  size_t bytes;
};
constinit Totals totals[3] = {}; // By Level; Interpreted for the failures.

void announceCompletion() {
  ++completions;
  futexWake(completions);
}

void waitWhile(FunctionRef<bool()> condition) {
  whileSafe([&] {
    for (uint32_t seen = completions; condition() && !isAbandoned; seen = completions)
      futexWait(completions, seen);
  });
}

void wakeCompiler() {
  ++requests;
  futexWake(requests);
}

void giveUp(std::string_view reason) {
  report(concat("going on without the compiler: ", reason));
  isAbandoned = true;
  announceCompletion();
}

/// Quick code gains the most for its time, but a flood of it must not starve a hot loop.
Candidate *takeMostUrgent() {
  constexpr uint64_t quickAdvantage = 4;
  std::lock_guard lock(codeLock);
  auto best = std::ranges::max_element(queue, {}, [](const Candidate *candidate) {
    return (uint64_t{candidate->urgency} + 1) * (candidate->wanted == Level::Quick ? quickAdvantage : 1);
  });
  if (best == queue.end() || pauses > 0)
    return nullptr;
  Candidate *taken = *best;
  queue.erase(best);
  return taken;
}

void compileAndInstall(Candidate &candidate) {
  Compilation compilation(candidate, candidate.wanted);
  int64_t start = nanosecondsOf(CLOCK_THREAD_CPUTIME_ID);
  std::optional<std::string> failure = compile(compilation);
  int64_t time = nanosecondsOf(CLOCK_THREAD_CPUTIME_ID) - start;

  Totals &total = totals[static_cast<size_t>(failure ? Level::Interpreted : compilation.level)];
  total = {total.count + 1, total.nanoseconds + time, total.bytes + compilation.block.size};
  if (failure) {
    report(concat("failed on ", nameOf(compilation), ": ", *failure));
    candidate.hasFailed = true;
  } else {
    report(concat(nameOf(compilation), ": ", compilation.block.size, " bytes in ", time / 1000, " us"));
    install(compilation);
  }
  candidate.wanted = Level::Interpreted;
  announceCompletion();
}

// The thread is attached only meanwhile, since a program with one thread needs no locked instructions.
void emptyQueue() {
  isWorking = true;
  PlatformThread &thread = attachPthread();
  becomeRunning(thread);
  while (Candidate *candidate = takeMostUrgent())
    compileAndInstall(*candidate);
  unregisterThread(thread);
  isWorking = false;
  announceCompletion();
}

void *runCompiler(void *) {
  setNativeThreadName("jaot compiler");
  if (!reserveCodeMemory()) {
    giveUp(concat("cannot make executable memory: ", std::strerror(errno)));
  } else if (std::optional<std::string> failure = startCompiler()) {
    giveUp(*failure);
  } else {
    for (;;) {
      uint32_t seen = requests;
      emptyQueue();
      futexWait(requests, seen);
    }
  }
  return nullptr;
}

/// False if it was pending already.
bool enqueue(Candidate &candidate, Level level) {
  std::lock_guard lock(codeLock);
  if (candidate.isPending()) {
    ++candidate.urgency;
    return false;
  }
  candidate.wanted = level;
  candidate.urgency = 0;
  queue.push_back(&candidate);
  return true;
}

void startThreadOnce() {
  if (isStarted.exchange(true))
    return;
  whileSafe([] {
    std::lock_guard lock(threadListLock);
    prepareToStopThreads();
  });
  if (!startDetachedPthread(compilerStackSize, runCompiler, nullptr))
    giveUp("cannot start its thread");
}

} // namespace

void report(std::string_view message) {
  if (vmOptions().verboseJit)
    std::fprintf(stderr, "[%.3fs][jit] %s\n", static_cast<double>(uptimeNanoseconds()) / 1e9,
                 std::string(message).c_str());
}

bool hasCompiler() { return &compile != nullptr && !vmOptions().interpretsOnly; }

void requestCompilation(Candidate &candidate, Level level) {
  if (!hasCompiler() || isAbandoned || candidate.hasFailed || !enqueue(candidate, level))
    return;
  startThreadOnce();
  wakeCompiler();
  if (vmOptions().waitsForCompiler)
    waitWhile([&] { return candidate.isPending(); });
}

CompilerPause::CompilerPause() {
  ++pauses;
  if (isWorking)
    waitWhile([] { return isWorking.load(); });
}

CompilerPause::~CompilerPause() {
  --pauses;
  if (std::lock_guard lock(codeLock); !queue.empty())
    wakeCompiler();
}

void abandonCompiler(std::string_view reason) {
  giveUp(reason);
  auto sleep = [] {
    for (;;)
      futexWait(requests, requests);
  };
  if (Thread::currentOrNull())
    whileSafe(sleep);
  sleep();
  std::unreachable();
}

void dropRequestsOfDeadClasses() {
  std::erase_if(queue, [](const Candidate *candidate) { return !candidate->method.holder->mirror(); });
}

void printCompilerStatistics() {
  if (!hasCompiler())
    return;
  auto [failed, quick, optimized] = totals;
  std::fprintf(stderr,
               "compiled at run time: %u quick in %.3f s, %u optimized in %.3f s, %u failed; %zu bytes\n",
               quick.count, static_cast<double>(quick.nanoseconds) / 1e9, optimized.count,
               static_cast<double>(optimized.nanoseconds) / 1e9, failed.count, quick.bytes + optimized.bytes);
}

} // namespace jaot::jit
