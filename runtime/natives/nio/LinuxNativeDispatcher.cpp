// The mount table, and the copying behind Files.copy.
#include "runtime/natives/nio/IoStatus.h"
#include "runtime/natives/nio/UnixException.h"

#include <cstdio>
#include <cstdlib>
#include <mntent.h>
#include <sys/sendfile.h>
#include <unistd.h>

namespace jaot {
namespace {

constexpr const char *mountEntryClass = "sun/nio/fs/UnixMountEntry";
constinit KnownField<ByteArray *> mountName{mountEntryClass, "name"};
constinit KnownField<ByteArray *> mountDirectory{mountEntryClass, "dir"};
constinit KnownField<ByteArray *> mountType{mountEntryClass, "fstype"};
constinit KnownField<ByteArray *> mountOptions{mountEntryClass, "opts"};

jlong openMountTable(jlong path, jlong mode) {
  FILE *table = nullptr;
  unixCall([&] { return (table = setmntent(textAt(path), textAt(mode))) ? 0 : -1; });
  return addressOf(table);
}

jint readMountEntry(jlong table, Object *entry, jlong buffer, jint size) {
  mntent mount;
  if (!blocking([&] { return getmntent_r(pointerAt<FILE>(table), &mount, pointerAt<char>(buffer), size); }))
    return -1;
  mountName.set(*entry, newByteArray(mount.mnt_fsname));
  mountDirectory.set(*entry, newByteArray(mount.mnt_dir));
  mountType.set(*entry, newByteArray(mount.mnt_type));
  mountOptions.set(*entry, newByteArray(mount.mnt_opts));
  return 0;
}

/// -1 at the end.
jint skipLine(jlong address) {
  FILE *stream = pointerAt<FILE>(address);
  char *line = nullptr;
  size_t capacity = 0;
  ssize_t length = blocking([&] { return getline(&line, &capacity, stream); });
  free(line);
  if (length == -1 && !feof(stream))
    raiseUnixException();
  return static_cast<jint>(length);
}

void rewindStream(jlong stream) {
  unixCall([&] { return fseek(pointerAt<FILE>(stream), 0, SEEK_SET); });
}

/// An interruptible copy passes the address of an int that another thread sets.
void checkCancelled(jlong flag) {
  if (flag && __atomic_load_n(pointerAt<jint>(flag), __ATOMIC_RELAXED))
    raiseUnixException(ECANCELED);
}

void copyThroughBuffer(jint target, jint source, jlong address, jint size, jlong cancelFlag) {
  char *buffer = pointerAt<char>(address);
  while (ssize_t count = unixCall([&] { return read(source, buffer, size); })) {
    checkCancelled(cancelFlag);
    for (ssize_t done = 0; done < count;)
      done += unixCall([&] { return write(target, buffer + done, count - done); });
  }
}

jint copyInKernel(jint target, jint source, jlong cancelFlag) {
  size_t step = cancelFlag ? 1 << 20 : 1 << 30;
  // Only copy_file_range can share blocks, but it finds nothing in a file of /proc and does not cross file
  // systems. sendfile carries on from wherever it stops, and meets any real error again.
  while (restarting([&] { return copy_file_range(source, nullptr, target, nullptr, step, 0); }) > 0)
    checkCancelled(cancelFlag);
  ssize_t count;
  while ((count = restarting([&] { return sendfile(target, source, nullptr, step); })) > 0)
    checkCancelled(cancelFlag);
  if (count == 0)
    return 0;
  if (errno != EAGAIN && errno != EINVAL && errno != ENOSYS)
    raiseUnixException();
  return errno == EAGAIN ? IoStatus::Unavailable : IoStatus::UnsupportedCase;
}

jint advise(jint fd, jlong offset, jlong length, jint advice) {
  return blocking([&] { return posix_fadvise(fd, offset, length, advice); });
}

} // namespace

JAOT_NATIVES("sun/nio/fs/LinuxNativeDispatcher", native<[] {}>("init"), native<openMountTable>("setmntent0"),
             native<readMountEntry>("getmntent0"),
             native<[](jlong table) { endmntent(pointerAt<FILE>(table)); }>("endmntent"),
             native<advise>("posix_fadvise"), native<copyInKernel>("directCopy0"));

JAOT_NATIVES("sun/nio/fs/UnixNativeDispatcher", native<skipLine>("getlinelen"),
             native<rewindStream>("rewind"));

JAOT_NATIVES("sun/nio/fs/UnixFileSystem", native<copyThroughBuffer>("bufferedCopy0"));

} // namespace jaot
