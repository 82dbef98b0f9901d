#include "runtime/natives/process/Resources.h"

#include "runtime/natives/io/Files.h"
#include "runtime/natives/io/SystemCalls.h"
#include "runtime/natives/process/Fields.h"

#include <csignal>
#include <sched.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <sys/sysinfo.h>
#include <unistd.h>

namespace jaot {
namespace {

constexpr const char *groupRoot = "/sys/fs/cgroup";
constexpr int64_t unlimited = INT64_MAX;

struct ControlGroup {
  std::string mount;
  std::string path;
  bool isUnified; // Version 2.
};

std::optional<ControlGroup> controlGroupOf(std::string_view controller) {
  std::string table = readWholeFile("/proc/self/cgroup").value_or("");
  std::optional<ControlGroup> unified;
  for (std::string_view line : splitFields(table, "\n")) { // "number:controller,controller:path"
    line.remove_prefix(line.find(':') + 1);
    std::vector<std::string_view> controllers = splitFields(line.substr(0, line.find(':')), ",");
    std::string path(line.substr(line.find(':') + 1));
    if (std::ranges::count(controllers, controller))
      return ControlGroup{concat(groupRoot, '/', controller), path, false};
    if (controllers.empty())
      unified = {groupRoot, path, true};
  }
  return unified;
}

std::vector<int64_t> numbersIn(const std::string &folder, std::string_view file) {
  return numbersOnLine(readWholeFile(concat(folder, '/', file).c_str()).value_or(""));
}

/// The tightest limit of this process's group and those above it. A container may see its own group mounted
/// as the root, where the walk ends too.
int64_t tightestLimit(std::string_view controller,
                      int64_t limitOf(const std::string &folder, bool isUnified)) {
  std::optional<ControlGroup> group = controlGroupOf(controller);
  if (!group)
    return unlimited;
  int64_t limit = limitOf(group->mount, group->isUnified);
  for (std::string &path = group->path; path.size() > 1 && path[0] == '/'; path.resize(path.rfind('/')))
    limit = std::min(limit, limitOf(group->mount + path, group->isUnified));
  return limit;
}

int64_t memoryLimitOf(const std::string &folder, bool isUnified) {
  std::vector<int64_t> limit = numbersIn(folder, isUnified ? "memory.max" : "memory.limit_in_bytes");
  return limit.empty() ? unlimited : limit[0];
}

int64_t processorLimitOf(const std::string &folder, bool isUnified) {
  std::vector<int64_t> share = numbersIn(folder, isUnified ? "cpu.max" : "cpu.cfs_quota_us");
  if (!isUnified && !share.empty() && share[0] > 0)
    std::ranges::copy(numbersIn(folder, "cpu.cfs_period_us"), std::back_inserter(share));
  if (share.size() != 2 || share[0] <= 0 || share[1] <= 0) // A quota and its period.
    return unlimited;
  return (share[0] + share[1] - 1) / share[1];
}

int processorsInAffinityMask() {
  cpu_set_t mask;
  // The mask of a machine with over 1024 processors does not fit.
  return sched_getaffinity(0, sizeof mask, &mask) == 0 ? CPU_COUNT(&mask) : get_nprocs();
}

/// HotSpot's test: the control groups are mounted read-only, or they set a limit.
bool isInContainer() {
  struct statvfs mount;
  return (statvfs(groupRoot, &mount) == 0 && (mount.f_flag & ST_RDONLY)) ||
         availableMemory() < machineMemory().total || availableProcessors() < processorsInAffinityMask();
}

} // namespace

int availableProcessors() {
  static const int64_t quota = tightestLimit("cpu", processorLimitOf); // Some programs ask in a loop.
  return static_cast<int>(std::min<int64_t>(processorsInAffinityMask(), quota));
}

uint64_t availableMemory() {
  return std::min<uint64_t>(machineMemory().total, tightestLimit("memory", memoryLimitOf));
}

MachineMemory machineMemory() {
  struct sysinfo figures{};
  sysinfo(&figures);
  uint64_t unit = figures.mem_unit;
  return {figures.totalram * unit, figures.freeram * unit, figures.totalswap * unit, figures.freeswap * unit};
}

void prepareProcessForIo() {
  // A handler, since a child process would inherit SIG_IGN.
  for (int number : {SIGPIPE, SIGXFSZ})
    signal(number, [](int) {});
  if (rlimit files; getrlimit(RLIMIT_NOFILE, &files) == 0 && files.rlim_cur < files.rlim_max) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
}

JAOT_NATIVES("java/lang/Runtime",
             native<[](Object *) { return availableProcessors(); }>("availableProcessors"));

JAOT_NATIVES("jdk/internal/platform/CgroupMetrics", native<[] { return true; }>("isUseContainerSupport"),
             native<isInContainer>("isContainerized0"),
             native<[] { return static_cast<jlong>(machineMemory().total); }>("getTotalMemorySize0"),
             native<[] { return static_cast<jlong>(machineMemory().totalSwap); }>("getTotalSwapSize0"));

} // namespace jaot
