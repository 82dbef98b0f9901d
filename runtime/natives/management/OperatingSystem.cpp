// The figures of com.sun.management.OperatingSystemMXBean. Java itself adjusts them for a container.
#include "runtime/natives/io/Files.h"
#include "runtime/natives/io/SystemCalls.h"
#include "runtime/natives/process/Fields.h"
#include "runtime/natives/process/Resources.h"
#include "runtime/support/Clock.h"
#include "runtime/threads/Mutex.h"

#include <map>
#include <mutex>
#include <numeric>
#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <unistd.h>

namespace jaot {
namespace {

constexpr double unknownLoad = -1;

/// Nanoseconds since the machine started.
struct ProcessorTime {
  jlong busy = 0;
  jlong total = 0;
};

/// `label` is "cpu" for all processors together, or "cpu" and a number.
std::optional<ProcessorTime> processorTime(std::string_view label) {
  enum { Idle = 3, WaitingForIo = 4, Counted = 8 }; // Columns of /proc/stat. The later ones repeat these.
  std::vector<int64_t> ticks = numbersOnLine(readWholeFile("/proc/stat").value_or(""), label);
  if (ticks.size() < Counted)
    return std::nullopt;
  jlong tick = nanosecondsPerSecond / sysconf(_SC_CLK_TCK);
  jlong total = std::accumulate(ticks.begin(), ticks.begin() + Counted, jlong{0});
  return ProcessorTime{(total - ticks[Idle] - ticks[WaitingForIo]) * tick, total * tick};
}

/// The busy share of the time since the last reading of this name.
double loadSinceLast(const std::string &name, std::optional<ProcessorTime> now) {
  static constinit Mutex lock;
  static auto &readings = *new std::map<std::string, ProcessorTime>;
  if (!now)
    return unknownLoad;
  std::lock_guard guard(lock);
  ProcessorTime last = std::exchange(readings[name], *now);
  if (now->total <= last.total)
    return 0;
  return std::clamp(static_cast<double>(now->busy - last.busy) / static_cast<double>(now->total - last.total),
                    0.0, 1.0);
}

double loadOf(const std::string &label) { return loadSinceLast(label, processorTime(label)); }

jlong processTime(Object *) { return nanosecondsOf(CLOCK_PROCESS_CPUTIME_ID); }

double processLoad(Object *self) {
  std::optional<ProcessorTime> time = processorTime("cpu");
  if (time)
    time->busy = processTime(self);
  return loadSinceLast("process", time);
}

jlong hostTime(Object *) { return processorTime("cpu").value_or(ProcessorTime{.total = -1}).total; }

jlong virtualMemory(Object *) {
  std::vector<int64_t> pages = numbersOnLine(readWholeFile("/proc/self/statm").value_or(""));
  return pages.empty() ? -1 : pages[0] * getpagesize();
}

template <auto Figure>
jlong memory(Object *) {
  return static_cast<jlong>(machineMemory().*Figure);
}

jlong descriptorLimit(Object *) {
  rlimit limit;
  orRaise(getrlimit(RLIMIT_NOFILE, &limit), "java/lang/InternalError");
  return static_cast<jlong>(limit.rlim_cur);
}

jlong openDescriptors(Object *) {
  std::optional<std::vector<std::string>> names = listDirectory("/proc/self/fd");
  return names ? std::ssize(*names) - 1 : -1; // One of them served the listing.
}

} // namespace

JAOT_NATIVES("com/sun/management/internal/OperatingSystemImpl", native<[] {}>("initialize0"),
             native<virtualMemory>("getCommittedVirtualMemorySize0"),
             native<memory<&MachineMemory::total>>("getTotalMemorySize0"),
             native<memory<&MachineMemory::free>>("getFreeMemorySize0"),
             native<memory<&MachineMemory::totalSwap>>("getTotalSwapSpaceSize0"),
             native<memory<&MachineMemory::freeSwap>>("getFreeSwapSpaceSize0"),
             native<descriptorLimit>("getMaxFileDescriptorCount0"),
             native<openDescriptors>("getOpenFileDescriptorCount0"),
             native<processTime>("getProcessCpuTime0"), native<processLoad>("getProcessCpuLoad0"),
             native<[](Object *) { return loadOf("cpu"); }>("getCpuLoad0"),
             native<[](Object *, jint number) { return loadOf(concat("cpu", number)); }>("getSingleCpuLoad0"),
             native<[](Object *) { return get_nprocs_conf(); }>("getHostConfiguredCpuCount0"),
             native<[](Object *) { return get_nprocs(); }>("getHostOnlineCpuCount0"),
             native<hostTime>("getHostTotalCpuTicks0"));

} // namespace jaot
