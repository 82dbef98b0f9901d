// What a file channel has beyond reading and writing: positions, sizes, locks, mappings and transfers.
#include "runtime/natives/io/FileDescriptor.h"
#include "runtime/natives/io/Files.h"
#include "runtime/natives/nio/IoStatus.h"

#include <algorithm>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/statvfs.h>
#include <unistd.h>

namespace jaot {
namespace {

jint readAt(Object *descriptor, jlong address, jint length, jlong position) {
  int fd = fdOf(descriptor);
  return static_cast<jint>(
      endOfFileIfZero(ioCall([&] { return pread(fd, pointerAt(address), length, position); })));
}

jint writeAt(Object *descriptor, jlong address, jint length, jlong position) {
  int fd = fdOf(descriptor);
  return static_cast<jint>(ioCall([&] { return pwrite(fd, pointerAt(address), length, position); }));
}

jint force(Object *descriptor, bool withMetadata) {
  int fd = fdOf(descriptor);
  return static_cast<jint>(ioCall([&] { return withMetadata ? fsync(fd) : fdatasync(fd); }));
}

/// A negative offset only asks for the position.
jlong seek(Object *descriptor, jlong offset) {
  return orRaise(offset < 0 ? lseek(fdOf(descriptor), 0, SEEK_CUR)
                            : lseek(fdOf(descriptor), offset, SEEK_SET));
}

jint truncateFile(Object *descriptor, jlong size) {
  int fd = fdOf(descriptor);
  return static_cast<jint>(ioCall([&] { return ftruncate(fd, size); }));
}

bool isOther(Object *descriptor) {
  mode_t type = typeOfFile(fdOf(descriptor));
  if (type == 0)
    raiseErrno(ioException);
  return !S_ISREG(type) && !S_ISDIR(type) && !S_ISLNK(type);
}

/// Returns the size of the blocks that transfers must then be aligned to.
jint bypassCache(Object *descriptor) {
  int fd = fdOf(descriptor);
  orRaise(fcntl(fd, F_SETFL, orRaise(fcntl(fd, F_GETFL)) | O_DIRECT));
  struct statvfs volume;
  orRaise(restarting([&] { return fstatvfs(fd, &volume); }));
  return static_cast<jint>(volume.f_frsize);
}

void identify(Object *descriptor, LongArray *key) {
  int fd = fdOf(descriptor);
  struct stat status;
  orRaise(restarting([&] { return fstat(fd, &status); }));
  key->data()[0] = static_cast<jlong>(status.st_dev);
  key->data()[1] = static_cast<jlong>(status.st_ino);
}

int setLock(int fd, int command, short type, jlong start, jlong size) {
  struct flock lock{
      .l_type = type, .l_whence = SEEK_SET, .l_start = start, .l_len = size == INT64_MAX ? 0 : size};
  return blocking([&] { return fcntl(fd, command, &lock); });
}

jint lock(Object *descriptor, bool waits, jlong start, jlong size, bool shared) {
  enum { NoLock = -1, Locked = 0, Interrupted = 2 }; // FileDispatcher's constants.
  if (setLock(fdOf(descriptor), waits ? F_SETLKW : F_SETLK, shared ? F_RDLCK : F_WRLCK, start, size) == 0)
    return Locked;
  if (!waits && (errno == EAGAIN || errno == EACCES))
    return NoLock;
  if (errno != EINTR)
    raiseErrno(ioException);
  return Interrupted;
}

void unlock(Object *descriptor, jlong start, jlong size) {
  orRaise(setLock(fdOf(descriptor), F_SETLK, F_UNLCK, start, size));
}

jlong map(Object *descriptor, jint mode, jlong position, jlong length, bool isSync) {
  enum { ReadOnly, ReadWrite, Private }; // FileChannelImpl's MAP_ constants.
  int fd = fdOf(descriptor);
  int protection = mode == ReadOnly ? PROT_READ : PROT_READ | PROT_WRITE;
  int sharing = mode == Private ? MAP_PRIVATE : isSync ? MAP_SHARED_VALIDATE | MAP_SYNC : MAP_SHARED;
  void *address = blocking([&] { return mmap(nullptr, length, protection, sharing, fd, position); });
  if (address != MAP_FAILED)
    return addressOf(address);
  if (errno == ENOMEM) // Java then collects garbage, which may unmap something, and tries again.
    raise("java/lang/OutOfMemoryError", "Map failed");
  raiseErrno(ioException);
}

jint unmap(jlong address, jlong length) {
  return orRaise(restarting([&] { return munmap(pointerAt(address), length); }));
}

bool isLoaded(jlong address, jlong length, jlong pageCount) {
  std::vector<unsigned char> pages(pageCount);
  orRaise(restarting([&] { return mincore(pointerAt(address), length, pages.data()); }));
  return std::ranges::all_of(pages, [](unsigned char page) { return page & 1; });
}

template <int Advice>
void advise(jlong address, jlong length) {
  orRaise(restarting([&] { return madvise(pointerAt(address), length, Advice); }));
}

void forceMapping(Object *, jlong address, jlong length) {
  orRaise(restarting([&] { return msync(pointerAt(address), length, MS_SYNC); }), ioException,
          "msync with parameter MS_SYNC failed");
}

/// Java copies through a buffer when the kernel cannot copy between these two kinds of file.
template <class Call>
jlong tryTransfer(Call &&call) {
  jlong count = blocking(call);
  if (count != -1)
    return count;
  if (errno == EINVAL || errno == EXDEV || errno == ENOSYS || errno == EOPNOTSUPP || errno == EBADF)
    return IoStatus::UnsupportedCase;
  if (!mayRetry())
    raiseErrno(ioException);
  return retryStatus();
}

jlong transferTo(Object *from, jlong position, jlong count, Object *to, bool appends) {
  int source = fdOf(from);
  int target = fdOf(to);
  jlong result = IoStatus::UnsupportedCase;
  if (!appends)
    result = tryTransfer([&] { return copy_file_range(source, &position, target, nullptr, count, 0); });
  if (result == IoStatus::UnsupportedCase)
    result = tryTransfer([&] { return sendfile(target, source, &position, count); });
  return result;
}

jlong transferFrom(Object *from, Object *to, jlong position, jlong count, bool appends) {
  int source = fdOf(from);
  int target = fdOf(to);
  if (appends)
    return IoStatus::UnsupportedCase;
  return tryTransfer([&] { return copy_file_range(source, nullptr, target, &position, count, 0); });
}

} // namespace

JAOT_NATIVES(
    "sun/nio/ch/UnixFileDispatcherImpl", native<readAt>("pread0"), native<writeAt>("pwrite0"),
    native<force>("force0"), native<seek>("seek0"), native<truncateFile>("truncate0"),
    native<[](Object *descriptor) { return orRaise(sizeOfFile(fdOf(descriptor))); }>("size0"),
    native<[](Object *descriptor) { return orRaise(availableInFile(fdOf(descriptor))); }>("available0"),
    native<isOther>("isOther0"), native<bypassCache>("setDirect0"), native<lock>("lock0"),
    native<unlock>("release0"), native<map>("map0"), native<unmap>("unmap0"),
    native<[]() -> jlong { return getpagesize(); }>("allocationGranularity0"));

JAOT_NATIVES("sun/nio/ch/FileDispatcherImpl", native<[] {}>("init0"), native<transferTo>("transferTo0"),
             native<transferFrom>("transferFrom0"));

JAOT_NATIVES("sun/nio/ch/FileKey", native<identify>("init"));

JAOT_NATIVES("java/nio/MappedMemoryUtils", native<isLoaded>("isLoaded0"),
             native<advise<MADV_WILLNEED>>("load0"), native<advise<MADV_DONTNEED>>("unload0"),
             native<forceMapping>("force0"));

} // namespace jaot
