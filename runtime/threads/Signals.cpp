// A signal handler may not create a thread in general, for it may have interrupted malloc. So the dispatcher
// is started by the handler only if its thread was asleep in the kernel. A thread that runs Java is sent to
// its next poll to do it, and a timer repeats the attempt until one of the two has worked.
#include "runtime/threads/Signals.h"

#include "runtime/interpreter/Calls.h"
#include "runtime/stack/StackWalker.h"
#include "runtime/threads/Exceptions.h"
#include "runtime/threads/Lifecycle.h"
#include "runtime/threads/PlatformThread.h"
#include "runtime/threads/ThreadDump.h"

#include <cerrno>
#include <csignal>
#include <cstring>
#include <ctime>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

namespace jaot {
namespace {

constinit KnownMethod dispatchMethod("jdk/internal/misc/Signal", "dispatch");

constexpr jlong ignoringHandler = 1;
constexpr jlong javaHandler = 2;
constexpr long retryNanoseconds = 1'000'000;

constinit std::atomic<uint32_t> pendingCounts[NSIG];
constinit std::atomic<uint32_t> arrivals = 0;
constinit std::atomic<bool> hasDispatcher = false;
constinit std::atomic<bool> hasRetryTimer = false;
constinit int retryTimer = 0;

void dispatch(int number) {
  NativeReentry running;
  if (number == SIGQUIT)
    return printThreadDump();
  catchJava([&] { callStatic(dispatchMethod, jint{number}); });
}

void *dispatcherMain(void *) {
  // The mask that it inherits from a handler would pass on to the threads and processes that it starts.
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
  setNativeThreadName("Signal Dispatcher");
  // Attaching fails only while the heap is full.
  while (!attachCurrentThread("Signal Dispatcher", true, [] { return &systemThreadGroup(); }))
    sleep(1);
  for (;;) {
    uint32_t seen = arrivals;
    for (int number = 1; number < NSIG; ++number)
      for (uint32_t count = pendingCounts[number].exchange(0); count != 0; --count)
        dispatch(number);
    futexWait(arrivals, seen);
  }
}

/// The instruction `syscall` leaves its return address in rcx, and the kernel steps back over it to restart
/// it.
bool wasAsleepInKernel(const ucontext_t &context) {
  constexpr greg_t syscallLength = 2;
  const greg_t *registers = context.uc_mcontext.gregs;
  return registers[REG_RCX] == registers[REG_RIP] + syscallLength ||
         (registers[REG_RCX] == registers[REG_RIP] && registers[REG_RAX] == -EINTR);
}

/// The signal comes again, marked as the timer's. The C library's timer_create is not for signal handlers.
void retryLater(int number) {
  if (!hasRetryTimer.exchange(true)) {
    sigevent event{};
    event.sigev_notify = SIGEV_SIGNAL;
    event.sigev_signo = number;
    event.sigev_value.sival_ptr = &retryTimer;
    syscall(SYS_timer_create, CLOCK_MONOTONIC, &event, &retryTimer);
  }
  itimerspec once{.it_value = {.tv_nsec = retryNanoseconds}};
  syscall(SYS_timer_settime, retryTimer, 0, &once, nullptr);
}

void onSignal(int number, siginfo_t *info, void *rawContext) {
  int savedError = errno;
  if (info->si_code != SI_TIMER || info->si_value.sival_ptr != &retryTimer) {
    ++pendingCounts[number];
    ++arrivals;
    futexWake(arrivals);
  }
  if (!hasDispatcher) {
    const auto &context = *static_cast<ucontext_t *>(rawContext);
    Thread *thread = Thread::currentOrNull();
    if (wasAsleepInKernel(context)) {
      startSignalDispatcher();
    } else if (thread) {
      thread->stackLimit = raisedStackLimit;
    }
    if (!hasDispatcher)
      retryLater(number);
  }
  errno = savedError;
}

bool isReserved(int number) {
  return number == SIGQUIT || number == SIGFPE || number == SIGILL || number == SIGSEGV;
}

bool asksForShutdown(int number) { return number == SIGHUP || number == SIGINT || number == SIGTERM; }

jlong handlerOf(const struct sigaction &action) {
  return action.sa_sigaction == onSignal ? javaHandler : reinterpret_cast<jlong>(action.sa_handler);
}

jlong exchangeHandler(int number, jlong handler) {
  struct sigaction wanted{};
  struct sigaction old{};
  wanted.sa_flags = SA_RESTART | SA_SIGINFO;
  if (handler == javaHandler)
    wanted.sa_sigaction = onSignal;
  else
    wanted.sa_handler = reinterpret_cast<sighandler_t>(handler);
  return sigaction(number, &wanted, &old) == 0 ? handlerOf(old) : -1;
}

} // namespace

jint findSignal(std::string_view name) {
  if (name == "IO")
    return SIGIO;
  for (int number = 1; number < NSIG; ++number)
    if (const char *known = sigabbrev_np(number); known && name == known)
      return number;
  return -1;
}

jlong setSignalHandler(jint number, jlong handler) {
  if (isReserved(number))
    return -1;
  jlong old = exchangeHandler(number, handler);
  // As under nohup: whoever started the process meant it to outlive this signal.
  if (old == ignoringHandler && asksForShutdown(number))
    exchangeHandler(number, ignoringHandler);
  return old;
}

void installThreadDumpSignal() { exchangeHandler(SIGQUIT, javaHandler); }

void startSignalDispatcher() {
  if (!hasDispatcher.exchange(true) && !startDetachedPthread(usableStackSize(0), dispatcherMain, nullptr))
    hasDispatcher = false;
}

void startSignalDispatcherIfWanted() {
  if (arrivals.load(std::memory_order_relaxed) != 0)
    startSignalDispatcher();
}

} // namespace jaot
