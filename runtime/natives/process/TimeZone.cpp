// The system's time zone, by the name that the time-zone database gives it.
#include "runtime/natives/io/Files.h"
#include "runtime/natives/io/PlatformStrings.h"
#include "runtime/natives/io/SystemCalls.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>

namespace jaot {
namespace {

constexpr const char *localZoneFile = "/etc/localtime";
constexpr std::string_view zoneFolder = "/usr/share/zoneinfo/";

/// The zone of this name, or in the folder of this name, whose file has these contents.
std::string findZone(const std::string &name, const std::string &contents) {
  std::string path = concat(zoneFolder, name);
  FileStatus status;
  if (statFile(path.c_str(), status) == -1)
    return {};
  if (!S_ISDIR(status.stx_mode))
    return status.stx_size == contents.size() && readWholeFile(path.c_str()) == contents ? name : "";

  std::vector<std::string> children = listDirectory(path.c_str()).value_or(std::vector<std::string>());
  if (name.empty()) // Many zones are the same as these two.
    children.insert(children.begin(), {"UTC", "GMT"});
  for (const std::string &child : children) {
    if (child == "posixrules" || child == "localtime" || child == "ROC") // Java has no such zones.
      continue;
    if (std::string found = findZone(name.empty() ? child : concat(name, '/', child), contents);
        !found.empty())
      return found;
  }
  return {};
}

std::string configuredZone() {
  if (const char *variable = getenv("TZ"); variable && *variable)
    return variable + (*variable == ':');

  constexpr std::string_view marker = "zoneinfo/";
  std::string target = realPathOf(localZoneFile).value_or("");
  if (size_t start = target.find(marker); start != std::string::npos)
    return target.substr(start + marker.size());
  std::optional<std::string> contents = readWholeFile(localZoneFile);
  return contents ? findZone("", *contents) : "";
}

String *systemZoneId(String * /*javaHome*/) {
  constexpr std::string_view posixPrefix = "posix/";
  std::string zone = blocking(configuredZone);
  if (zone.starts_with(posixPrefix))
    zone.erase(0, posixPrefix.size());
  return zone.empty() ? nullptr : newPlatformString(zone);
}

String *systemOffsetId() {
  time_t now = time(nullptr);
  tm local;
  if (!blocking([&] { return localtime_r(&now, &local); }) || local.tm_gmtoff == 0)
    return newPlatformString("GMT");
  int minutes = std::abs(static_cast<int>(local.tm_gmtoff)) / 60;
  char id[32];
  snprintf(id, sizeof id, "GMT%c%02d:%02d", local.tm_gmtoff < 0 ? '-' : '+', minutes / 60, minutes % 60);
  return newPlatformString(id);
}

} // namespace

JAOT_NATIVES("java/util/TimeZone", native<systemZoneId>("getSystemTimeZoneID"),
             native<systemOffsetId>("getSystemGMTOffsetID"));

} // namespace jaot
