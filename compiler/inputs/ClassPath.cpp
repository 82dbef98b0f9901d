#include "compiler/inputs/ClassPath.h"

#include "compiler/inputs/ClassNames.h"
#include "compiler/support/Diagnostics.h"
#include "compiler/support/Files.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace jaot {
namespace {

constexpr size_t mostClasses = 250'000;
constexpr uint64_t mostClassBytes = uint64_t{2} << 30;
constexpr size_t mostContainers = UINT16_MAX;

std::string realPathOf(const std::string &path) {
  llvm::SmallString<128> real;
  if (std::error_code error = fs::real_path(path, real))
    fail("cannot read ", path, ": ", error.message());
  return std::string(real);
}

std::string decodePercents(llvm::StringRef url) {
  std::string decoded;
  for (size_t at = 0; at < url.size(); ++at) {
    uint8_t byte = url[at];
    if (byte == '%' && at + 2 < url.size() && llvm::tryGetHexFromNibbles(url[at + 1], url[at + 2], byte))
      at += 2;
    decoded += static_cast<char>(byte);
  }
  return decoded;
}

/// An entry of Class-Path is a URL, relative to where the jar really lies. Empty if `java` would pass over
/// it.
std::string resolveManifestEntry(const std::string &jar, llvm::StringRef url) {
  url.consume_front_insensitive("file:");
  std::string decoded = decodePercents(url);
  llvm::SmallString<128> resolved(decoded);
  path::make_absolute(path::parent_path(realPathOf(jar)), resolved);
  path::remove_dots(resolved, /*remove_dot_dot=*/true);
  bool namesFolder = url.ends_with("/") || path::filename(url) == "." || path::filename(url) == "..";
  return (namesFolder ? fs::is_directory(resolved) : fs::is_regular_file(resolved)) ? std::string(resolved)
                                                                                    : "";
}

} // namespace

std::vector<std::string> pathsInFolder(const std::string &folder) {
  std::vector<std::string> paths;
  walkFolder(folder, [&](const std::string &name, FolderItem) {
    paths.push_back(concat(folder, folder.ends_with('/') ? "" : "/", name));
    return false;
  });
  return paths;
}

void ClassPath::add(Container container) {
  if (entries.size() == mostContainers)
    fail("the class path exceeds the limit of ", mostContainers, " jars and folders");
  auto position = static_cast<uint16_t>(entries.size());
  const Container &added = entries.emplace_back(std::move(container));
  for (auto [path, member] : added.visibleMembers())
    if (std::string_view name = classNameOfPath(path);
        !name.empty() && index.try_emplace(name, position, member).second)
      classBytes += std::min(member->size, largestUnpackedMember);
  if (classBytes > mostClassBytes)
    fail(added.source, ": the class path exceeds the limit of ", mostClassBytes >> 30,
         " GB of classes, unpacked");
  if (index.size() > mostClasses)
    fail(added.source, ": the class path exceeds the limit of ", mostClasses, " classes");
}

bool ClassPath::exclude(const std::string &path) { return realPaths.insert(realPathOf(path)).second; }

void ClassPath::addPath(const std::string &path) {
  if (!exclude(path))
    return;
  add(fs::is_directory(path) ? openFolder(path) : openJar(path));
  for (const std::string &url : entries.back().manifest.words("Class-Path"))
    if (std::string resolved = resolveManifestEntry(path, url); !resolved.empty())
      addPath(resolved);
}

void ClassPath::addList(std::string_view list) {
  for (llvm::StringRef entry : llvm::split(list, ':')) {
    bool isWildcard = path::filename(entry) == "*";
    std::string place = entry.drop_back(isWildcard).str();
    if (place.empty())
      place = ".";
    if (!fs::exists(place))
      warn("the class path's entry ", entry, " does not exist");
    else if (!isWildcard)
      addPath(place);
    else
      for (const std::string &jar : pathsInFolder(place))
        if (jar.ends_with(".jar") || jar.ends_with(".JAR"))
          addPath(jar);
  }
}

} // namespace jaot
