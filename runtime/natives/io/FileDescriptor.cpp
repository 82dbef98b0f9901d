#include "runtime/natives/io/FileDescriptor.h"

#include "runtime/boot/Options.h"
#include "runtime/natives/io/Files.h"
#include "runtime/natives/io/SystemCalls.h"

#include <algorithm>
#include <linux/fs.h>
#include <sys/ioctl.h>
#include <unistd.h>

namespace jaot {

jlong sizeOfFile(int fd) {
  return restarting([&]() -> jlong {
    struct stat status;
    if (fstat(fd, &status) == -1)
      return -1;
    jlong size = status.st_size;
    return S_ISBLK(status.st_mode) && ioctl(fd, BLKGETSIZE64, &size) == -1 ? -1 : size;
  });
}

mode_t typeOfFile(int fd) {
  FileStatus status;
  return restarting([&] { return statDescriptor(fd, status); }) == -1 ? 0 : status.stx_mode & S_IFMT;
}

jint availableInFile(int fd) {
  mode_t type = typeOfFile(fd);
  if (int count; (S_ISCHR(type) || S_ISFIFO(type) || S_ISSOCK(type)) && ioctl(fd, FIONREAD, &count) == 0)
    return count;
  jlong position = lseek(fd, 0, SEEK_CUR);
  jlong size = position == -1 ? -1 : sizeOfFile(fd);
  return size == -1 ? -1 : static_cast<jint>(std::clamp<jlong>(size - position, 0, INT32_MAX));
}

namespace {

void closeFileDescriptor(Object *self) {
  int fd = fdOf(self);
  if (fd == -1)
    return;
  if (fd > STDERR_FILENO) {
    descriptorNumber.set(*self, -1);
    orRaise(closeDescriptor(fd));
    return;
  }
  // A standard stream keeps its number, or the next file opened would get it and receive stray output.
  int sink = orRaise(open("/dev/null", O_WRONLY));
  descriptorNumber.set(*self, -1);
  if (sink != fd) {
    restarting([&] { return dup2(sink, fd); });
    closeDescriptor(sink);
  }
}

void syncFile(Object *self) {
  int fd = fdOf(self);
  if (restarting([&] { return fsync(fd); }) == -1)
    raise("java/io/SyncFailedException", "sync failed");
}

bool isAppending(jint fd) {
  // At build time the standard streams are jaot's own, and the snapshot must not depend on them.
  int flags = vmOptions().isBuildTime ? 0 : fcntl(fd, F_GETFL);
  return flags != -1 && (flags & O_APPEND);
}

} // namespace

JAOT_NATIVES("java/io/FileDescriptor", native<closeFileDescriptor>("close0"), native<syncFile>("sync0"),
             native<isAppending>("getAppend"),
             native<[](jint) -> jlong { return -1; }>("getHandle")); // Only Windows has handles.

JAOT_NATIVES("java/io/FileCleanable", native<[](jint fd, jlong) {
               if (fd != -1)
                 orRaise(closeDescriptor(fd));
             }>("cleanupClose0"));

} // namespace jaot
