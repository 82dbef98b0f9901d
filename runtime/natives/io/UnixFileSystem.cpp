// java.io.File's operations. Most report failure as false or zero, with no reason.
#include "runtime/natives/io/Files.h"
#include "runtime/natives/io/PlatformStrings.h"
#include "runtime/natives/io/SystemCalls.h"

#include <climits>
#include <cstdio>
#include <sys/statvfs.h>
#include <unistd.h>

namespace jaot {
namespace {

constinit KnownField<String *> filePath{"java/io/File", "path"};

std::string pathOf(Object *file) { return toPlatformString(filePath.get(nonNull(file))); }

/// Whether a system call on the file's path succeeds.
template <class Call>
bool succeeds(Object *file, Call &&call) {
  std::string path = pathOf(file);
  return restarting([&] { return call(path.c_str()); }) == 0;
}

template <class Call>
bool changes(Object *file, Call &&call) {
  return succeeds(file, [&](const char *path) { return refusesChange(path) ? -1 : call(path); });
}

std::optional<FileStatus> statusOf(Object *file) {
  FileStatus status;
  if (!succeeds(file, [&](const char *path) { return statFile(path, status); }))
    return std::nullopt;
  return status;
}

/// Resolves the longest prefix that exists, and normalizes the rest as text.
String *canonicalize(Object *, String *name) {
  std::string path = toPlatformString(name);
  if (path.size() > PATH_MAX)
    raiseErrno(ioException, ENAMETOOLONG);
  for (size_t end = path.size(); end != 0 && end != std::string::npos; end = path.rfind('/', end - 1)) {
    std::string prefix = path.substr(0, end);
    if (std::optional<std::string> real = blocking([&] { return realPathOf(prefix.c_str()); }))
      return newPlatformString(normalizePath(*real + path.substr(end)));
    if (end != path.size() && errno != ENOENT && errno != ENOTDIR && errno != EACCES)
      raiseErrno(ioException);
  }
  return newPlatformString(normalizePath(path));
}

jint booleanAttributes(Object *, Object *file) {
  enum { Exists = 1, Regular = 2, Directory = 4 }; // FileSystem's BA_ constants.
  std::optional<FileStatus> status = statusOf(file);
  if (!status)
    return 0;
  return Exists | (S_ISREG(status->stx_mode) ? Regular : 0) | (S_ISDIR(status->stx_mode) ? Directory : 0);
}

// FileSystem's ACCESS_ constants are the permission bits of "others", and so are R_OK, W_OK and X_OK.
bool checkAccess(Object *, Object *file, jint access) {
  return succeeds(file, [&](const char *path) { return accessFile(path, access); });
}

bool setPermission(Object *, Object *file, jint access, bool enable, bool ownerOnly) {
  std::optional<FileStatus> status = statusOf(file);
  if (!status)
    return false;
  mode_t bits = access * (ownerOnly ? 0100 : 0111);
  mode_t mode = enable ? status->stx_mode | bits : status->stx_mode & ~bits;
  return changes(file, [&](const char *path) { return chmod(path, mode); });
}

bool setReadOnly(Object *self, Object *file) { return setPermission(self, file, W_OK, false, false); }

jlong lastModifiedTime(Object *, Object *file) {
  std::optional<FileStatus> status = statusOf(file);
  return status ? status->stx_mtime.tv_sec * 1000 + status->stx_mtime.tv_nsec / 1'000'000 : 0;
}

bool setLastModifiedTime(Object *, Object *file, jlong milliseconds) {
  timespec times[] = {{.tv_nsec = UTIME_OMIT}, {milliseconds / 1000, milliseconds % 1000 * 1'000'000}};
  return changes(file, [&](const char *path) { return utimensat(AT_FDCWD, path, times, 0); });
}

jlong length(Object *, Object *file) {
  std::optional<FileStatus> status = statusOf(file);
  return status ? static_cast<jlong>(status->stx_size) : 0;
}

bool createExclusively(Object *, String *name) {
  std::string path = toPlatformString(name);
  int fd = restarting([&] { return openFile(path.c_str(), O_RDWR | O_CREAT | O_EXCL, 0666); });
  if (fd == -1 && errno == EEXIST)
    return false;
  orRaise(closeDescriptor(orRaise(fd)));
  return true;
}

bool createDirectory(Object *, Object *file) {
  return succeeds(file, [](const char *path) { return makeDirectory(path, 0777); });
}

bool deleteFile(Object *, Object *file) { return changes(file, remove); }

bool renameFile(Object *, Object *from, Object *to) {
  std::string target = pathOf(to);
  return changes(from, [&](const char *path) {
    return refusesChange(target.c_str()) ? -1 : rename(path, target.c_str());
  });
}

ObjectArray *list(Object *, Object *file) {
  std::string path = pathOf(file);
  std::optional<std::vector<std::string>> names = blocking([&] { return listDirectory(path.c_str()); });
  return names ? newPlatformStrings(*names) : nullptr;
}

jlong space(Object *, Object *file, jint kind) {
  enum { Total, Free, Usable }; // FileSystem's SPACE_ constants.
  struct statvfs volume;
  if (!succeeds(file, [&](const char *path) { return statvfs(path, &volume); }))
    return 0;
  fsblkcnt_t blocks = kind == Total ? volume.f_blocks : kind == Free ? volume.f_bfree : volume.f_bavail;
  return static_cast<jlong>(blocks * volume.f_frsize);
}

jlong longestName(Object *, String *name) {
  std::string path = toPlatformString(name);
  jlong longest = blocking([&] { return pathconf(path.c_str(), _PC_NAME_MAX); });
  return longest == -1 ? NAME_MAX : longest;
}

} // namespace

JAOT_NATIVES("java/io/UnixFileSystem", native<canonicalize>("canonicalize0"),
             native<booleanAttributes>("getBooleanAttributes0"), native<checkAccess>("checkAccess0"),
             native<setPermission>("setPermission0"), native<setReadOnly>("setReadOnly0"),
             native<lastModifiedTime>("getLastModifiedTime0"),
             native<setLastModifiedTime>("setLastModifiedTime0"), native<length>("getLength0"),
             native<createExclusively>("createFileExclusively0"), native<createDirectory>("createDirectory0"),
             native<deleteFile>("delete0"), native<renameFile>("rename0"), native<list>("list0"),
             native<space>("getSpace0"), native<longestName>("getNameMax0"));

} // namespace jaot
