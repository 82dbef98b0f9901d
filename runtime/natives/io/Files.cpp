// An open embedded file is an anonymous memory file with a copy of the contents, so that every call on a
// descriptor, mmap and sendfile too, works as it is. An open embedded directory is one that holds its path.
#include "runtime/natives/io/Files.h"

#include "runtime/store/Store.h"
#include "runtime/support/Concat.h"

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <sys/mman.h>
#include <unistd.h>

namespace jaot {
namespace {

/// With a link count of zero, tells the descriptor of an embedded directory from every real one.
constexpr mode_t directoryMark = S_IFREG | S_ISVTX | 0555;
/// 1980-02-01, as in reproducible jars. java.io.File reads a time of zero as "no such file".
constexpr int64_t embeddedFileTime = 318'211'200;
constexpr unsigned wantedStatus = STATX_BASIC_STATS | STATX_BTIME;

int fail(int error) {
  errno = error;
  return -1;
}

void closeKeepingErrno(int fd) {
  int error = errno;
  close(fd);
  errno = error;
}

bool isBelowEmbeddedRoot(std::string_view path) {
  return path.starts_with(embeddedRoot) &&
         (path.size() == embeddedRoot.size() || path[embeddedRoot.size()] == '/');
}

std::optional<std::string> embeddedDirectoryOf(int fd, const FileStatus &status) {
  if (status.stx_mode != directoryMark || status.stx_nlink != 0 || status.stx_size > PATH_MAX)
    return std::nullopt;
  std::string path(status.stx_size, '\0');
  if (pread(fd, path.data(), path.size(), 0) == -1 || !isBelowEmbeddedRoot(path))
    return std::nullopt;
  return path;
}

std::optional<std::string> embeddedDirectoryOf(int fd) {
  FileStatus status;
  if (statx(fd, "", AT_EMPTY_PATH, STATX_BASIC_STATS, &status) == -1)
    return std::nullopt;
  return embeddedDirectoryOf(fd, status);
}

/// The normalized path, if it lies below the embedded root.
std::optional<std::string> embeddedPathOf(const char *path, int base = AT_FDCWD) {
  std::string normal;
  if (isBelowEmbeddedRoot(path))
    normal = normalizePath(path);
  else if (base != AT_FDCWD && path[0] != '/')
    if (std::optional<std::string> directory = embeddedDirectoryOf(base))
      normal = normalizePath(concat(*directory, '/', path));
  return isBelowEmbeddedRoot(normal) ? std::optional(normal) : std::nullopt;
}

std::optional<EmbeddedFile> findEmbedded(std::string_view path) {
  if (std::optional<EmbeddedFile> file = statEmbeddedFile(path))
    return file;
  std::optional<EmbeddedFile> parent = statEmbeddedFile(path.substr(0, std::max<size_t>(path.rfind('/'), 1)));
  errno = parent && !parent->isDirectory ? ENOTDIR : ENOENT;
  return std::nullopt;
}

int statEmbedded(std::string_view path, FileStatus &status) {
  std::optional<EmbeddedFile> file = findEmbedded(path);
  if (!file)
    return -1;
  status = {};
  status.stx_mask = wantedStatus;
  status.stx_mode = file->isDirectory ? S_IFDIR | 0755 : S_IFREG | 0644;
  status.stx_nlink = 1;
  status.stx_size = file->size;
  // The JDK tells files apart by device and inode. No real device has the number zero.
  status.stx_ino = std::hash<std::string_view>()(path);
  status.stx_atime = status.stx_btime = status.stx_ctime = status.stx_mtime = {.tv_sec = embeddedFileTime};
  return 0;
}

int newMemoryFile(const void *contents, size_t size) {
  int fd = memfd_create("jaot", MFD_CLOEXEC);
  for (size_t done = 0; fd != -1 && done < size;) {
    ssize_t count =
        pwrite(fd, static_cast<const char *>(contents) + done, size - done, static_cast<off_t>(done));
    if (count == -1) {
      closeKeepingErrno(fd);
      return -1;
    }
    done += count;
  }
  return fd;
}

int openEmbedded(const std::string &path, int flags) {
  std::optional<EmbeddedFile> file = findEmbedded(path);
  if (!file)
    return fail(errno == ENOENT && (flags & O_CREAT) ? EROFS : errno);
  if ((flags & O_CREAT) && (flags & O_EXCL))
    return fail(EEXIST);
  if ((flags & O_ACCMODE) != O_RDONLY)
    return fail(file->isDirectory ? EISDIR : EROFS);

  if (file->isDirectory) {
    int fd = newMemoryFile(path.data(), path.size());
    if (fd != -1) {
      fchmod(fd, directoryMark & ~S_IFMT);
      lseek(fd, INT64_MAX, SEEK_SET); // Reading a directory must fail, and here it does.
    }
    return fd;
  }
  if (flags & O_DIRECTORY)
    return fail(ENOTDIR);
  if (std::optional<std::span<const uint8_t>> inPlace = viewEmbeddedFile(path))
    return newMemoryFile(inPlace->data(), inPlace->size());
  std::optional<std::vector<uint8_t>> contents = readEmbeddedFile(path);
  return contents ? newMemoryFile(contents->data(), contents->size()) : fail(EIO);
}

} // namespace

int openFile(const char *path, int flags, mode_t mode, int base) {
  if (std::optional<std::string> embedded = embeddedPathOf(path, base))
    return openEmbedded(*embedded, flags);
  return openat(base, path, flags, mode);
}

int statFile(const char *path, FileStatus &status, int flags, int base) {
  if (std::optional<std::string> embedded = embeddedPathOf(path, base))
    return statEmbedded(*embedded, status);
  return statx(base, path, flags, wantedStatus, &status);
}

int statDescriptor(int fd, FileStatus &status) {
  if (statx(fd, "", AT_EMPTY_PATH, wantedStatus, &status) == -1)
    return -1;
  std::optional<std::string> directory = embeddedDirectoryOf(fd, status);
  return directory ? statEmbedded(*directory, status) : 0;
}

int accessFile(const char *path, int mode) {
  std::optional<std::string> embedded = embeddedPathOf(path);
  if (!embedded)
    return access(path, mode);
  std::optional<EmbeddedFile> file = findEmbedded(*embedded);
  if (!file)
    return -1;
  if (mode & W_OK)
    return fail(EROFS);
  return (mode & X_OK) && !file->isDirectory ? fail(EACCES) : 0;
}

int makeDirectory(const char *path, mode_t mode) {
  if (std::optional<std::string> embedded = embeddedPathOf(path))
    return fail(statEmbeddedFile(*embedded) ? EEXIST : EROFS);
  return mkdir(path, mode);
}

std::optional<std::string> realPathOf(const char *path) {
  if (std::optional<std::string> embedded = embeddedPathOf(path))
    return findEmbedded(*embedded) ? embedded : std::nullopt;
  char resolved[PATH_MAX];
  if (!realpath(path, resolved))
    return std::nullopt;
  return resolved;
}

bool refusesChange(const char *path, int base) {
  if (!embeddedPathOf(path, base))
    return false;
  errno = EROFS;
  return true;
}

bool isEmbeddedPath(const char *path) { return embeddedPathOf(path).has_value(); }

std::string normalizePath(std::string_view path) {
  std::string normal;
  while (!path.empty()) {
    std::string_view name = path.substr(0, path.find('/'));
    path.remove_prefix(std::min(name.size() + 1, path.size()));
    if (name == "..")
      normal.resize(normal.empty() ? 0 : normal.rfind('/'));
    else if (!name.empty() && name != ".")
      normal.append("/").append(name);
  }
  return normal.empty() ? "/" : normal;
}

std::optional<std::string> readWholeFile(const char *path) {
  int fd = openFile(path, O_RDONLY | O_CLOEXEC);
  if (fd == -1)
    return std::nullopt;
  std::string contents;
  char chunk[2048];
  ssize_t count;
  while ((count = TEMP_FAILURE_RETRY(read(fd, chunk, sizeof chunk))) > 0)
    contents.append(chunk, count);
  closeKeepingErrno(fd);
  return count == 0 ? std::optional(contents) : std::nullopt;
}

std::unique_ptr<DirectoryStream> DirectoryStream::adopt(int fd) {
  std::unique_ptr<DirectoryStream> directory(new DirectoryStream);
  directory->stream = fdopendir(fd);
  if (directory->stream)
    return directory;
  std::optional<std::string> embedded = errno == ENOTDIR ? embeddedDirectoryOf(fd) : std::nullopt;
  if (!embedded)
    return nullptr;
  directory->embeddedFd = fd;
  directory->embeddedNames = listEmbeddedDirectory(*embedded);
  std::ranges::reverse(directory->embeddedNames);
  return directory;
}

std::unique_ptr<DirectoryStream> DirectoryStream::open(const char *path) {
  int fd = openFile(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (fd == -1)
    return nullptr;
  std::unique_ptr<DirectoryStream> directory = adopt(fd);
  if (!directory)
    closeKeepingErrno(fd);
  return directory;
}

DirectoryStream::~DirectoryStream() {
  if (stream)
    closedir(stream);
  else if (embeddedFd != -1)
    close(embeddedFd);
}

std::string_view DirectoryStream::next() {
  errno = 0;
  if (!stream) {
    if (embeddedNames.empty())
      return {};
    std::string_view name = embeddedNames.back();
    embeddedNames.pop_back();
    return name;
  }
  while (const dirent *entry = readdir(stream))
    if (std::string_view name = entry->d_name; name != "." && name != "..")
      return name;
  return {};
}

std::optional<std::vector<std::string>> listDirectory(const char *path) {
  std::unique_ptr<DirectoryStream> directory = DirectoryStream::open(path);
  if (!directory)
    return std::nullopt;
  std::vector<std::string> names;
  for (std::string_view name; !(name = directory->next()).empty();)
    names.emplace_back(name);
  return names;
}

} // namespace jaot
