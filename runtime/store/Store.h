// Where class files and other files come from: the executable's own store at run time, the pack and the class
// path at build time. Any thread may call these, attached or not, and none is a safepoint.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace jaot {

/// Build time: reads from these bytes from now on. An executable has its store at layout::store.
void useStore(const uint8_t *store);

/// A class of a JDK module, whichever loader has that module. The name is in internal form.
std::optional<std::vector<uint8_t>> findJdkClass(std::string_view name);
/// The JDK module that has this package ("java/util"), even one left out of the executable; empty if none
/// has.
std::string_view jdkModuleOfPackage(std::string_view package);
/// A class of the program's class path.
std::optional<std::vector<uint8_t>> findProgramClass(std::string_view name);
/// The index, in ProgramDescription::classPath, of the entry that findProgramClass takes this class from.
uint32_t programClassOrigin(std::string_view name);

inline std::optional<std::vector<uint8_t>> findStoredClass(std::string_view name, bool isJdk) {
  return isJdk ? findJdkClass(name) : findProgramClass(name);
}

/// For bytes that were compressed against the store's dictionary and are kept elsewhere.
std::vector<uint8_t> unpackWhole(std::string_view name, std::span<const uint8_t> packed);

/// The JDK's modules as a jimage, for jdk.internal.jimage.
std::span<const uint8_t> jdkImage();

// Paths below this one do not exist on disk: the file natives serve them from the store. java.home is one of
// them, and so is each jar of the class path.
constexpr std::string_view embeddedRoot = "/$jaot";
constexpr std::string_view embeddedJavaHome = "/$jaot/jdk";
constexpr std::string_view embeddedJdkImage = "/$jaot/jdk/lib/modules";

struct EmbeddedFile {
  bool isDirectory;
  uint64_t size;
};

/// Each takes a normalized absolute path.
std::optional<EmbeddedFile> statEmbeddedFile(std::string_view path);
std::optional<std::vector<uint8_t>> readEmbeddedFile(std::string_view path);
/// The file in place, if it is not compressed. Jars never are.
std::optional<std::span<const uint8_t>> viewEmbeddedFile(std::string_view path);
/// As it lies in the store; zero if there is no such file.
size_t storedSizeOf(std::string_view path);
std::vector<std::string_view> listEmbeddedDirectory(std::string_view path);

} // namespace jaot
