// The lock files of java.util.prefs. These report errno to Java instead of throwing.
#include "runtime/natives/io/Files.h"
#include "runtime/natives/io/PlatformStrings.h"
#include "runtime/natives/io/SystemCalls.h"

#include <unistd.h>

namespace jaot {
namespace {

/// Returns the descriptor, or zero, and the error.
IntArray *lockFile(String *name, jint permissions, bool shared) {
  std::string path = toPlatformString(name);
  int fd =
      restarting([&] { return openFile(path.c_str(), shared ? O_RDONLY : O_WRONLY | O_CREAT, permissions); });
  if (fd == -1)
    return newIntArray({0, errno});
  if (!shared)
    fchmod(fd, permissions); // Other users must be able to lock it, whatever our umask is.
  struct flock lock{.l_type = static_cast<short>(shared ? F_RDLCK : F_WRLCK), .l_whence = SEEK_SET};
  if (restarting([&] { return fcntl(fd, F_SETLK, &lock); }) == 0)
    return newIntArray({fd, 0});
  int error = errno;
  closeDescriptor(fd);
  return newIntArray({0, error});
}

/// Closing a file drops its locks.
jint unlockFile(jint fd) { return closeDescriptor(fd) == -1 ? errno : 0; }

jint setPermissions(String *name, jint permissions) {
  std::string path = toPlatformString(name);
  return restarting([&] { return chmod(path.c_str(), permissions); }) == -1 ? errno : 0;
}

} // namespace

JAOT_NATIVES("java/util/prefs/FileSystemPreferences", native<lockFile>("lockFile0"),
             native<unlockFile>("unlockFile0"), native<setPermissions>("chmod"));

} // namespace jaot
