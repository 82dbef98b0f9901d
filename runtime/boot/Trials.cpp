#include "runtime/boot/Trials.h"

#include "runtime/boot/BootState.h"
#include "runtime/boot/Options.h"
#include "runtime/interpreter/Calls.h"
#include "runtime/threads/Exceptions.h"
#include "runtime/threads/PlatformThread.h"

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

namespace jaot {
namespace {

/// Counting steps, not time, gives the same verdict on any machine.
constexpr uint64_t maxInitializerSteps = 2'000'000;
constexpr uint64_t maxCompilerSteps = 50'000'000;
constexpr jlong maxAllocatedBytes = 256 << 20;
/// For what steps do not measure, such as copying huge arrays.
constexpr itimerval maxProcessorTime{.it_value = {.tv_sec = 5}};

enum class Verdict : uint8_t { Untried, Pure, Impure };

/// The state of a copy.
struct Trial {
  TrialRules &rules;
  FunctionRef<void(size_t)> run;
  std::span<Class *const> classes; // Those that the runs initialize, if that is what they do.
  uint64_t maxSteps;
  std::span<Verdict> verdicts; // Shared with the original.
  Handle failure;              // Made ahead, as making it is impure.
  size_t current = 0;
  uint64_t steps = 0;
  bool hasFailed = false;
};

constinit Trial *trial = nullptr;

void noteFailure(std::string_view reason) {
  if (!std::exchange(trial->hasFailed, true) && vmOptions().verboseInitializers) {
    std::string subject =
        trial->classes.empty() ? "a call site" : trial->classes[trial->current]->externalName();
    std::fprintf(stderr, "[left for run time] %s: %.*s\n", subject.c_str(), static_cast<int>(reason.size()),
                 reason.data());
  }
}

void tryCurrent() {
  trial->steps = 0;
  PlatformThread::current().claimedBytes = 0;
  trial->hasFailed = false;
  setitimer(ITIMER_VIRTUAL, &maxProcessorTime, nullptr);
  Thread::current().stackLimit = raisedStackLimit;
  BootError error = tryJava([&] {
    trial->run(trial->current);
    if (!trial->hasFailed && !trial->classes.empty())
      trial->rules.afterInitializing(*trial->classes[trial->current]);
  });
  if (error)
    noteFailure(concat("throws ", *error));
}

/// A verdict is Impure until shown otherwise, so the copy may end at any point.
[[noreturn]] void runCopy(Trial state) {
  state.failure = Handle::make(newThrowable("java/lang/InternalError"));
  state.rules.beforeTrials();
  // Whatever needs one of these then throws, and fails in its turn.
  for (size_t index = 0; index < state.classes.size(); ++index) {
    if (state.verdicts[index] == Verdict::Impure)
      state.classes[index]->state = ClassState::Failed;
  }
  trial = &state;
  for (; state.current < state.verdicts.size(); ++state.current) {
    Verdict &verdict = state.verdicts[state.current];
    if (verdict == Verdict::Impure)
      continue;
    verdict = Verdict::Impure;
    tryCurrent();
    if (!state.hasFailed)
      verdict = Verdict::Pure;
  }
  _exit(EXIT_SUCCESS);
}

BootError runRound(const Trial &state) {
  pid_t copy = fork();
  if (copy == 0)
    runCopy(state);
  int status = 0;
  if (copy == -1 || TEMP_FAILURE_RETRY(waitpid(copy, &status, 0)) == -1)
    return concat("cannot try initializers in a second process: ", std::strerror(errno));
  if (status != 0 && !(WIFSIGNALED(status) && WTERMSIG(status) == SIGVTALRM))
    return "the VM crashed while it tried an initializer";
  return std::nullopt;
}

BootError judge(const Trial &state) {
  auto countImpure = [&] { return std::ranges::count(state.verdicts, Verdict::Impure); };
  for (ptrdiff_t known = -1; known != countImpure();) {
    known = countImpure();
    if (BootError error = runRound(state))
      return error;
  }
  return std::nullopt;
}

BootError runThoseThatPass(size_t count, Trial state) {
  if (count == 0)
    return std::nullopt;
  void *shared = mmap(nullptr, count, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED)
    return concat("cannot map memory: ", std::strerror(errno));
  state.verdicts = {static_cast<Verdict *>(shared), count};
  BootError error = judge(state);
  for (size_t index = 0; index < count && !error; ++index)
    if (state.verdicts[index] == Verdict::Pure)
      error = tryJava([&] { state.run(index); });
  munmap(shared, count);
  return error;
}

} // namespace

BootError initializeIfPure(std::span<Class *const> classes, TrialRules &rules) {
  auto initialize = [&](size_t index) {
    Class &klass = *classes[index];
    initializeClass(klass);
    if (!trial && vmOptions().verboseInitializers && klass.hasInitializer)
      std::fprintf(stderr, "[initialized ahead] %s\n", klass.externalName().c_str());
  };
  return runThoseThatPass(classes.size(), {rules, initialize, classes, maxInitializerSteps});
}

BootError runIfPure(size_t count, FunctionRef<void(size_t)> step, TrialRules &rules) {
  return runThoseThatPass(count, {rules, step, {}, maxCompilerSteps});
}

TrialRules *activeTrialRules() { return trial && !trial->hasFailed ? &trial->rules : nullptr; }

void failTrial(std::string_view reason) {
  if (!trial)
    return;
  noteFailure(reason);
  raise(*trial->failure.get());
}

bool isOnTrial() { return trial != nullptr; }

void countTrialStep() {
  bool hoards = PlatformThread::current().claimedBytes > maxAllocatedBytes;
  if (++trial->steps > trial->maxSteps || hoards) {
    noteFailure(hoards ? "allocates too much" : "takes too long");
    _exit(EXIT_SUCCESS); // A loop could catch any error.
  }
}

} // namespace jaot
