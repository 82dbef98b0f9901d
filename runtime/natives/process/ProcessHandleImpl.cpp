// Waits for, inspects and ends processes. Without /proc, all that is known of one is that it exists.
#include "runtime/natives/io/Files.h"
#include "runtime/natives/io/PlatformStrings.h"
#include "runtime/natives/io/SystemCalls.h"
#include "runtime/natives/process/Fields.h"
#include "runtime/natives/process/Users.h"
#include "runtime/support/Clock.h"

#include <climits>
#include <csignal>
#include <sys/wait.h>
#include <unistd.h>

namespace jaot {
namespace {

constexpr const char *infoClass = "java/lang/ProcessHandleImpl$Info";
constinit KnownField<String *> commandField{infoClass, "command"};
constinit KnownField<String *> commandLineField{infoClass, "commandLine"};
constinit KnownField<ObjectArray *> argumentsField{infoClass, "arguments"};
constinit KnownField<jlong> startTimeField{infoClass, "startTime"};
constinit KnownField<jlong> totalTimeField{infoClass, "totalTime"};
constinit KnownField<String *> userField{infoClass, "user"};

constexpr jlong unknownStartTime = 0;
constexpr jlong noProcess = -1;

struct ProcessStatus {
  jlong parent;
  jlong startMilliseconds;
  jlong processorNanoseconds;
};

std::string readProcessFile(jlong pid, std::string_view name) {
  std::string path = concat("/proc/", pid, '/', name);
  return blocking([&] { return readWholeFile(path.c_str()); }).value_or("");
}

/// Read once: a start time identifies its process, and must not follow changes to the clock.
jlong bootMilliseconds() {
  static const jlong time = [] {
    std::vector<int64_t> seconds = numbersOnLine(readWholeFile("/proc/stat").value_or(""), "btime");
    return seconds.empty() ? 0 : seconds[0] * 1000;
  }();
  return time;
}

std::optional<ProcessStatus> statusOf(jlong pid) {
  enum { State = 3, Parent = 4, UserTicks = 14, SystemTicks = 15, StartTicks = 22 }; // As in proc(5).
  std::string text = readProcessFile(pid, "stat");
  // The command's name comes before the state, in parentheses, and may hold any character.
  std::vector<std::string_view> fields = splitFields(std::string_view(text).substr(text.rfind(')') + 1));
  if (fields.size() <= StartTicks - State)
    return std::nullopt;
  auto field = [&](int number) { return leadingNumber(fields[number - State]).value_or(0); };
  jlong ticksPerSecond = sysconf(_SC_CLK_TCK);
  return ProcessStatus{field(Parent), bootMilliseconds() + field(StartTicks) * 1000 / ticksPerSecond,
                       (field(UserTicks) + field(SystemTicks)) * (nanosecondsPerSecond / ticksPerSecond)};
}

jlong startTimeOf(jlong pid) {
  if (pid <= 0 || pid > INT_MAX) // To kill, these would mean groups of processes.
    return noProcess;
  if (std::optional<ProcessStatus> status = statusOf(pid))
    return status->startMilliseconds;
  return kill(static_cast<pid_t>(pid), 0) == 0 ? unknownStartTime : noProcess;
}

/// Numbers are reused, so a handle names its process by the start time too.
bool isSameProcess(jlong actualStart, jlong expectedStart) {
  return actualStart != noProcess && (actualStart == expectedStart || expectedStart == unknownStartTime);
}

jint waitForExit(jlong pid, bool reap) {
  constexpr jint notAChild = -2;
  siginfo_t end{};
  if (restarting([&] { return waitid(P_PID, pid, &end, WEXITED | (reap ? 0 : WNOWAIT)); }) == -1)
    return errno == ECHILD ? notAChild : -1;
  return end.si_code == CLD_EXITED ? end.si_status : 0x80 + end.si_status; // As shells have it.
}

jlong parentOf(jlong pid, jlong startTime) {
  if (pid == getpid())
    return getppid();
  std::optional<ProcessStatus> status = statusOf(pid);
  return status && isSameProcess(status->startMilliseconds, startTime) ? status->parent : noProcess;
}

bool destroy(jlong pid, jlong startTime, bool forcibly) {
  return isSameProcess(startTimeOf(pid), startTime) &&
         kill(static_cast<pid_t>(pid), forcibly ? SIGKILL : SIGTERM) == 0;
}

/// The children of a process, or every process for zero. The count includes those that did not fit.
jint listProcesses(jlong parent, LongArray *pids, LongArray *parents, LongArray *startTimes) {
  std::optional<std::vector<std::string>> names = blocking([] { return listDirectory("/proc"); });
  if (!names)
    raiseErrno("java/lang/RuntimeException");
  jint count = 0;
  auto record = [&](LongArray *array, jlong value) {
    if (array && count < array->length)
      array->data()[count] = value;
  };
  for (const std::string &name : *names) {
    std::optional<jlong> pid = leadingNumber(name);
    std::optional<ProcessStatus> status = pid ? statusOf(*pid) : std::nullopt;
    if (!status || (parent != 0 && status->parent != parent))
      continue;
    record(pids, *pid);
    record(parents, status->parent);
    record(startTimes, status->startMilliseconds);
    ++count;
  }
  return count;
}

void describeCommand(Object &info, jlong pid) {
  // A process that belongs to someone else shows its arguments but not its executable.
  std::string link = concat("/proc/", pid, "/exe");
  std::optional<std::string> executable = blocking([&] { return realPathOf(link.c_str()); });
  if (executable)
    commandField.set(info, newPlatformString(*executable));

  // posix_spawn returns a moment before the kernel has given the new program its arguments.
  std::string text = readProcessFile(pid, "cmdline");
  for (int milliseconds = 0; executable && text.empty() && milliseconds < 100; ++milliseconds) {
    blocking([] { return usleep(1000); });
    text = readProcessFile(pid, "cmdline");
  }
  std::vector<std::string> words;
  for (size_t start = 0; start < text.size(); start += words.back().size() + 1)
    words.emplace_back(text.c_str() + start);
  if (words.empty())
    return;
  std::string line = executable.value_or(words[0]);
  std::span<const std::string> arguments = std::span(words).subspan(1);
  for (const std::string &argument : arguments)
    line += ' ' + argument;
  commandLineField.set(info, newPlatformString(line));
  if (!arguments.empty())
    argumentsField.set(info, newPlatformStrings(arguments));
}

void describe(Object *info, jlong pid) {
  std::optional<ProcessStatus> status = statusOf(pid);
  if (!status)
    return;
  startTimeField.set(*info, status->startMilliseconds);
  totalTimeField.set(*info, status->processorNanoseconds);
  describeCommand(*info, pid);
  if (FileStatus folder; statFile(concat("/proc/", pid).c_str(), folder) == 0)
    if (std::optional<Principal> user = findUser(folder.stx_uid))
      userField.set(*info, newPlatformString(user->name));
}

} // namespace

JAOT_NATIVES("java/lang/ProcessHandleImpl", native<[] {}>("initNative"),
             native<[]() -> jlong { return getpid(); }>("getCurrentPid0"),
             native<waitForExit>("waitForProcessExit0"), native<startTimeOf>("isAlive0"),
             native<parentOf>("parent0"), native<destroy>("destroy0"),
             native<listProcesses>("getProcessPids0"));

JAOT_NATIVES("java/lang/ProcessHandleImpl$Info", native<describe>("info0"));

} // namespace jaot
