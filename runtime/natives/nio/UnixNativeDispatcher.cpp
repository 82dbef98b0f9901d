// The files, links and directories of java.nio.file. Attributes are in UnixFileAttributes.cpp.
#include "runtime/natives/io/Files.h"
#include "runtime/natives/nio/UnixException.h"

#include <climits>
#include <cstdio>
#include <cstring>
#include <unistd.h>

namespace jaot {
namespace {

jint capabilities() {
  enum { OpenAt = 1 << 1, ExtendedAttributes = 1 << 3, BirthTime = 1 << 16 }; // The SUPPORTS_ constants.
  return OpenAt | ExtendedAttributes | BirthTime;
}

ByteArray *workingDirectory() {
  char path[PATH_MAX];
  unixCall([&] { return getcwd(path, sizeof path) ? 0 : -1; });
  return newByteArray(path);
}

jint openAt(jint base, jlong path, jint flags, jint mode) {
  return unixCall([&] { return openFile(textAt(path), flags, mode, base); });
}

jint duplicate(jint fd) {
  return unixCall([&] { return dup(fd); });
}

void closeFile(jint fd) {
  if (closeDescriptor(fd) == -1)
    raiseUnixException();
}

template <auto Transfer>
jint transfer(jint fd, jlong buffer, jint size) {
  return static_cast<jint>(unixCall([&] { return Transfer(fd, pointerAt(buffer), size); }));
}

void makeLink(jlong existing, jlong path) {
  changeAt(AT_FDCWD, path, [&](const char *name) {
    return refusesChange(textAt(existing)) ? -1 : link(textAt(existing), name);
  });
}

void makeSymbolicLink(jlong target, jlong path) {
  changeAt(AT_FDCWD, path, [&](const char *name) { return symlink(textAt(target), name); });
}

void makeNode(jlong path, jint mode, jlong device) {
  changeAt(AT_FDCWD, path, [&](const char *name) { return mknod(name, mode, device); });
}

void createDirectory(jlong path, jint mode) {
  unixCall([&] { return makeDirectory(textAt(path), mode); });
}

void removeAt(jint base, jlong path, jint flags) {
  changeAt(base, path, [&](const char *name) { return unlinkat(base, name, flags); });
}

void renameAt(jint fromBase, jlong from, jint toBase, jlong to) {
  changeAt(fromBase, from, [&](const char *name) {
    return refusesChange(textAt(to), toBase) ? -1 : renameat(fromBase, name, toBase, textAt(to));
  });
}

ByteArray *readLink(jlong path) {
  if (isEmbeddedPath(textAt(path))) // None of them is a link.
    raiseUnixException(accessFile(textAt(path), F_OK) == 0 ? EINVAL : errno);
  char target[PATH_MAX];
  size_t length = unixCall([&] { return readlink(textAt(path), target, sizeof target); });
  return newByteArray({target, length});
}

ByteArray *realPath(jlong path) {
  std::optional<std::string> real = blocking([&] { return realPathOf(textAt(path)); });
  if (!real)
    raiseUnixException();
  return newByteArray(*real);
}

jlong handOver(std::unique_ptr<DirectoryStream> directory) {
  if (!directory)
    raiseUnixException();
  return addressOf(directory.release());
}

jlong openDirectory(jlong path) {
  return handOver(blocking([&] { return DirectoryStream::open(textAt(path)); }));
}

jlong adoptDirectory(jint fd) {
  return handOver(blocking([&] { return DirectoryStream::adopt(fd); }));
}

ByteArray *readDirectory(jlong directory) {
  std::string_view name = blocking([&] { return pointerAt<DirectoryStream>(directory)->next(); });
  if (name.empty() && errno)
    raiseUnixException();
  return name.empty() ? nullptr : newByteArray(name);
}

void closeDirectory(jlong directory) {
  whileSafe([&] { delete pointerAt<DirectoryStream>(directory); });
}

} // namespace

JAOT_NATIVES(
    "sun/nio/fs/UnixNativeDispatcher", native<capabilities>("init"), native<workingDirectory>("getcwd"),
    native<[](jint error) { return newByteArray(strerror(error)); }>("strerror"),
    native<[](jlong path, jint flags, jint mode) { return openAt(AT_FDCWD, path, flags, mode); }>("open0"),
    native<openAt>("openat0"), native<duplicate>("dup"), native<closeFile>("close0"),
    native<transfer<read>>("read0"), native<transfer<write>>("write0"), native<makeLink>("link0"),
    native<makeSymbolicLink>("symlink0"), native<makeNode>("mknod0"), native<createDirectory>("mkdir0"),
    native<[](jlong path) { removeAt(AT_FDCWD, path, 0); }>("unlink0"),
    native<[](jlong path) { removeAt(AT_FDCWD, path, AT_REMOVEDIR); }>("rmdir0"),
    native<removeAt>("unlinkat0"),
    native<[](jlong from, jlong to) { renameAt(AT_FDCWD, from, AT_FDCWD, to); }>("rename0"),
    native<renameAt>("renameat0"), native<readLink>("readlink0"), native<realPath>("realpath0"),
    native<openDirectory>("opendir0"), native<adoptDirectory>("fdopendir"), native<readDirectory>("readdir0"),
    native<closeDirectory>("closedir"));

} // namespace jaot
