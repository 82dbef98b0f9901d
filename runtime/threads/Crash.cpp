// Line numbers and symbols take malloc and the dynamic loader, which the crash may have left damaged or
// locked. So if the full report faults or stalls, the handler is entered again and writes a bare one, which
// needs neither.
#include "runtime/threads/Crash.h"

#include "runtime/boot/PackedPages.h"
#include "runtime/loader/Class.h"
#include "runtime/stack/Backtrace.h"
#include "runtime/support/Concat.h"
#include "runtime/support/Hex.h"
#include "runtime/threads/MappedFileFaults.h"
#include "runtime/threads/ThreadDump.h"
#include "runtime/threads/ThreadObject.h"

#include <csignal>
#include <cstring>
#include <dlfcn.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

namespace jaot {
namespace {

constexpr int crashSignals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};
constexpr size_t signalStackSize = 96 << 10;
constexpr time_t patienceSeconds = 2;

/// The first fault. Later ones are the report's own.
struct Crash {
  std::atomic<pid_t> thread = 0;
  std::atomic<unsigned> attempts = 0;
  uintptr_t programCounter = 0;
  void *framePointer = nullptr;
  const void *address = nullptr;
  bool hasAddress = false;
};

constinit Crash crash;

void print(std::string_view text) {
  for (ssize_t written = 0; !text.empty() && written >= 0; text.remove_prefix(std::max<ssize_t>(written, 0)))
    written = write(STDERR_FILENO, text.data(), text.size());
}

void interruptIfStalled() {
  sigevent event{.sigev_signo = SIGABRT, .sigev_notify = SIGEV_THREAD_ID};
  event._sigev_un._tid = crash.thread;
  itimerspec regularly{.it_interval = {.tv_sec = patienceSeconds}, .it_value = {.tv_sec = patienceSeconds}};
  if (int timer = 0; syscall(SYS_timer_create, CLOCK_MONOTONIC, &event, &timer) == 0)
    syscall(SYS_timer_settime, timer, 0, &regularly, nullptr);
}

/// Null on a thread that Java does not know.
Thread *javaThread() {
  Thread *thread = Thread::currentOrNull();
  return thread && thread->currentThread ? thread : nullptr;
}

/// Foreign code keeps no chain of frames, so the walk starts where the thread went out to it.
FrameCursor framesOf(const Thread &thread) {
  return thread.state == ThreadState::Safe ? FrameCursor(thread) : FrameCursor(crash.framePointer);
}

std::string describeCode(uintptr_t address) {
  std::string text = concat("0x", toHex(address, 1));
  Dl_info place{};
  if (!dladdr(reinterpret_cast<void *>(address), &place))
    return text;
  text += concat(" in ", place.dli_fname);
  if (place.dli_sname)
    text += concat(" (", place.dli_sname, '+', address - reinterpret_cast<uintptr_t>(place.dli_saddr), ')');
  return text;
}

void printFullReport() {
  std::string text = concat(" at ", describeCode(crash.programCounter));
  if (crash.hasAddress)
    text += concat(", accessing 0x", toHex(reinterpret_cast<uintptr_t>(crash.address), 1));
  if (Thread *thread = javaThread())
    text += concat("\nJava stack of thread \"", ThreadObject(*thread->currentThread).name(), "\":\n",
                   describeFrames(framesOf(*thread)));
  else
    text += "\nThe thread is not a Java thread.\n";
  print(text);
}

void printBareReport() {
  print("\n");
  Thread *thread = javaThread();
  if (!thread)
    return;
  FrameCursor cursor = framesOf(*thread);
  JavaFrame frame;
  for (size_t depth = 0; depth < maxTraceDepth && cursor.next(frame); ++depth)
    for (std::string_view part : std::initializer_list<std::string_view>{"\tat ", frame.method->holder->name,
                                                                         ".", frame.method->name, "\n"})
      print(part);
}

/// Whether the thread can go on. A jump to data is always a crash.
bool mendFault(int number, const siginfo_t &info, ucontext_t &context) {
  if (info.si_code <= 0 || reinterpret_cast<greg_t>(info.si_addr) == context.uc_mcontext.gregs[REG_RIP])
    return false;
  if (number == SIGBUS)
    return info.si_code == BUS_ADRERR && skipFaultingAccess(info.si_addr, context);
  return number == SIGSEGV && unpackPagesAt(info.si_addr);
}

void onCrash(int number, siginfo_t *info, void *context) {
  if (mendFault(number, *info, *static_cast<ucontext_t *>(context)))
    return;
  if (pid_t first = 0; !crash.thread.compare_exchange_strong(first, gettid()) && first != gettid())
    for (;;)
      pause();

  unsigned attempt = crash.attempts++;
  if (attempt == 0) {
    const greg_t *registers = static_cast<ucontext_t *>(context)->uc_mcontext.gregs;
    crash.programCounter = registers[REG_RIP];
    crash.framePointer = reinterpret_cast<void *>(registers[REG_RBP]);
    crash.address = info->si_addr;
    crash.hasAddress = (number == SIGSEGV || number == SIGBUS) && info->si_code > 0;
    interruptIfStalled();
    print("\nFatal signal SIG");
    print(sigabbrev_np(number));
    printFullReport();
  } else if (attempt == 1) {
    printBareReport();
  }
  // HotSpot ends every crash so. A core file has the fault's frames below this one.
  std::signal(SIGABRT, SIG_DFL);
  std::raise(SIGABRT);
}

} // namespace

void installCrashHandler() {
  struct sigaction action{};
  action.sa_sigaction = onCrash;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  for (int number : crashSignals)
    sigaction(number, &action, nullptr);
  // The mask is inherited from the parent process, and a fault that is blocked kills.
  sigaddset(&action.sa_mask, SIGSEGV);
  sigaddset(&action.sa_mask, SIGBUS);
  pthread_sigmask(SIG_UNBLOCK, &action.sa_mask, nullptr);
}

SignalStack::SignalStack() {
  if (stack_t present; sigaltstack(nullptr, &present) != 0 || !(present.ss_flags & SS_DISABLE))
    return;
  memory = std::make_unique_for_overwrite<char[]>(signalStackSize);
  stack_t stack{.ss_sp = memory.get(), .ss_size = signalStackSize};
  sigaltstack(&stack, nullptr);
}

SignalStack::~SignalStack() {
  stack_t none{.ss_flags = SS_DISABLE};
  if (stack_t present; memory && sigaltstack(nullptr, &present) == 0 && present.ss_sp == memory.get())
    sigaltstack(&none, nullptr);
}

} // namespace jaot
