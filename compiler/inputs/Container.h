// One jar or folder of the program.
#pragma once

#include "compiler/inputs/Manifest.h"
#include "compiler/inputs/Zip.h"
#include "runtime/classfile/ClassFile.h"

namespace jaot {

/// Far above real use, and low enough that a hostile jar cannot exhaust memory.
constexpr uint64_t largestUnpackedMember = uint64_t{64} << 20;

struct Container {
  std::string source; // As the user named it.
  bool isFolder = false;
  bool isGenerated = false; // Not on disk: made by javac, or nested in a jar.
  std::span<const uint8_t> jar;
  std::vector<Member> members;
  Manifest manifest;

  /// "app.jar!shop/Cart.class", or a file's path.
  std::string describe(const Member &member) const;
  /// Fails if it is damaged or too large.
  std::vector<uint8_t> read(const Member &member) const;
  /// By path, the members that a loader sees: in a multi-release jar, the newest version that JDK 25 takes.
  std::map<std::string_view, const Member *> visibleMembers() const;
};

Container openJar(const std::string &path);
Container openJar(const std::string &source, std::span<const uint8_t> bytes);
/// Takes every file but for version control's and the executables that jaot made.
Container openFolder(const std::string &path);
/// For a folder that nobody named, which may be a home folder or /tmp: leaves out sources and hidden files
/// too, and from a large one takes only the packages that the main class leads to.
Container openImpliedFolder(const std::string &path, std::string_view mainClass);

/// Null if it is malformed.
std::unique_ptr<ClassFile> tryParseClass(std::vector<uint8_t> bytes);

} // namespace jaot
