// The file system as a Java program sees it: the real one, with the executable's own files mounted read-only
// at embeddedRoot (store/Store.h). Both java.io and NIO go through here.
//
// These behave like the system calls that they stand for, errno included. They may block, and they touch no
// Java object, so they belong inside blocking() or restarting().
#pragma once

#include <dirent.h>
#include <fcntl.h>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <sys/stat.h>
#include <vector>

namespace jaot {

using FileStatus = struct statx;

/// `base` is the directory that a relative path starts from, as for openat.
int openFile(const char *path, int flags, mode_t mode = 0, int base = AT_FDCWD);
int statFile(const char *path, FileStatus &status, int flags = 0, int base = AT_FDCWD);
int statDescriptor(int fd, FileStatus &status);
int accessFile(const char *path, int mode);
int makeDirectory(const char *path, mode_t mode);
std::optional<std::string> realPathOf(const char *path);

/// For calls that change a file: if the path is embedded, sets errno to EROFS and returns true.
bool refusesChange(const char *path, int base = AT_FDCWD);
bool isEmbeddedPath(const char *path);

/// Removes ".", ".." and repeated slashes from an absolute path, without looking at any file.
std::string normalizePath(std::string_view path);

/// For small files such as those of /proc, whose size is not known in advance.
std::optional<std::string> readWholeFile(const char *path);

/// The names in a directory, without "." and "..".
class DirectoryStream {
public:
  /// Owns the descriptor if it succeeds.
  static std::unique_ptr<DirectoryStream> adopt(int fd);
  static std::unique_ptr<DirectoryStream> open(const char *path);
  DirectoryStream(const DirectoryStream &) = delete;
  DirectoryStream &operator=(const DirectoryStream &) = delete;
  ~DirectoryStream();

  /// Valid until the next call. Empty at the end, where errno is zero, and on an error.
  std::string_view next();

private:
  DirectoryStream() = default;

  DIR *stream = nullptr;
  int embeddedFd = -1;
  std::vector<std::string_view> embeddedNames; // Those still to come, last first.
};

std::optional<std::vector<std::string>> listDirectory(const char *path);

} // namespace jaot
