// The part of UnixNativeDispatcher that reads and sets the attributes of files and volumes.
#include "runtime/natives/io/Files.h"
#include "runtime/natives/nio/UnixException.h"
#include "runtime/natives/process/Users.h"
#include "runtime/support/Clock.h"

#include <sys/statvfs.h>
#include <sys/sysmacros.h>
#include <sys/xattr.h>
#include <unistd.h>

namespace jaot {
namespace {

constexpr const char *attributesClass = "sun/nio/fs/UnixFileAttributes";
constinit KnownField<jint> modeField{attributesClass, "st_mode"};
constinit KnownField<jlong> inodeField{attributesClass, "st_ino"};
constinit KnownField<jlong> deviceField{attributesClass, "st_dev"};
constinit KnownField<jlong> specialDeviceField{attributesClass, "st_rdev"};
constinit KnownField<jint> linkCountField{attributesClass, "st_nlink"};
constinit KnownField<jint> userField{attributesClass, "st_uid"};
constinit KnownField<jint> groupField{attributesClass, "st_gid"};
constinit KnownField<jlong> sizeField{attributesClass, "st_size"};
constinit KnownField<jboolean> hasBirthTimeField{attributesClass, "birthtime_available"};

struct TimeFields {
  KnownField<jlong> seconds;
  KnownField<jlong> nanoseconds;

  void set(Object &attributes, statx_timestamp time) const {
    seconds.set(attributes, time.tv_sec);
    nanoseconds.set(attributes, time.tv_nsec);
  }
};
constinit TimeFields accessTime{{attributesClass, "st_atime_sec"}, {attributesClass, "st_atime_nsec"}};
constinit TimeFields modifyTime{{attributesClass, "st_mtime_sec"}, {attributesClass, "st_mtime_nsec"}};
constinit TimeFields changeTime{{attributesClass, "st_ctime_sec"}, {attributesClass, "st_ctime_nsec"}};
constinit TimeFields birthTime{{attributesClass, "st_birthtime_sec"}, {attributesClass, "st_birthtime_nsec"}};

constexpr const char *volumeClass = "sun/nio/fs/UnixFileStoreAttributes";
constinit KnownField<jlong> blockSizeField{volumeClass, "f_frsize"};
constinit KnownField<jlong> totalBlocksField{volumeClass, "f_blocks"};
constinit KnownField<jlong> freeBlocksField{volumeClass, "f_bfree"};
constinit KnownField<jlong> usableBlocksField{volumeClass, "f_bavail"};

void fill(Object &attributes, const FileStatus &status) {
  modeField.set(attributes, status.stx_mode);
  inodeField.set(attributes, static_cast<jlong>(status.stx_ino));
  deviceField.set(attributes, static_cast<jlong>(makedev(status.stx_dev_major, status.stx_dev_minor)));
  specialDeviceField.set(attributes,
                         static_cast<jlong>(makedev(status.stx_rdev_major, status.stx_rdev_minor)));
  linkCountField.set(attributes, static_cast<jint>(status.stx_nlink));
  userField.set(attributes, static_cast<jint>(status.stx_uid));
  groupField.set(attributes, static_cast<jint>(status.stx_gid));
  sizeField.set(attributes, static_cast<jlong>(status.stx_size));
  accessTime.set(attributes, status.stx_atime);
  modifyTime.set(attributes, status.stx_mtime);
  changeTime.set(attributes, status.stx_ctime);
  birthTime.set(attributes, status.stx_btime);
  hasBirthTimeField.set(attributes, (status.stx_mask & STATX_BTIME) != 0);
}

/// Returns errno, since a missing file is too common here for an exception.
jint tryStat(jlong path, Object *attributes) {
  FileStatus status;
  if (restarting([&] { return statFile(textAt(path), status); }) == -1)
    return errno;
  fill(*attributes, status);
  return 0;
}

void statAt(jint base, jlong path, jint flags, Object *attributes) {
  FileStatus status;
  unixCall([&] { return statFile(textAt(path), status, flags, base); });
  fill(*attributes, status);
}

void statLink(jlong path, Object *attributes) { statAt(AT_FDCWD, path, AT_SYMLINK_NOFOLLOW, attributes); }

void statOpenFile(jint fd, Object *attributes) {
  FileStatus status;
  unixCall([&] { return statDescriptor(fd, status); });
  fill(*attributes, status);
}

void statVolume(jlong path, Object *attributes) {
  struct statvfs volume;
  unixCall([&] { return statvfs(textAt(path), &volume); });
  blockSizeField.set(*attributes, static_cast<jlong>(volume.f_frsize));
  totalBlocksField.set(*attributes, static_cast<jlong>(volume.f_blocks));
  freeBlocksField.set(*attributes, static_cast<jlong>(volume.f_bfree));
  usableBlocksField.set(*attributes, static_cast<jlong>(volume.f_bavail));
}

jint checkAccess(jlong path, jint mode) {
  return restarting([&] { return accessFile(textAt(path), mode); }) == -1 ? errno : 0;
}

template <int Flags>
void setOwner(jlong path, jint user, jint group) {
  changeAt(AT_FDCWD, path, [&](const char *name) { return fchownat(AT_FDCWD, name, user, group, Flags); });
}

void setOwnerOfOpenFile(jint fd, jint user, jint group) {
  unixCall([&] { return fchown(fd, user, group); });
}

void setModeAt(jint base, jlong path, jint mode, jint flags) {
  changeAt(base, path, [&](const char *name) { return fchmodat(base, name, mode, flags); });
}

void setModeOfOpenFile(jint fd, jint mode) {
  unixCall([&] { return fchmod(fd, mode); });
}

timespec timeOf(jlong nanoseconds) {
  constexpr jlong second = nanosecondsPerSecond;
  jlong fraction = nanoseconds % second;
  return {nanoseconds / second - (fraction < 0), fraction < 0 ? fraction + second : fraction};
}

void setTimesAt(jint base, jlong path, jlong accessed, jlong modified, jint flags) {
  timespec times[] = {timeOf(accessed), timeOf(modified)};
  changeAt(base, path, [&](const char *name) { return utimensat(base, name, times, flags); });
}

void setTimesOfOpenFile(jint fd, jlong accessed, jlong modified) {
  timespec times[] = {timeOf(accessed), timeOf(modified)};
  unixCall([&] { return futimens(fd, times); });
}

jint getExtended(jint fd, jlong name, jlong value, jint size) {
  return static_cast<jint>(unixCall([&] { return fgetxattr(fd, textAt(name), pointerAt(value), size); }));
}

void setExtended(jint fd, jlong name, jlong value, jint size) {
  unixCall([&] { return fsetxattr(fd, textAt(name), pointerAt(value), size, 0); });
}

void removeExtended(jint fd, jlong name) {
  unixCall([&] { return fremovexattr(fd, textAt(name)); });
}

jint listExtended(jint fd, jlong list, jint size) {
  return static_cast<jint>(unixCall([&] { return flistxattr(fd, pointerAt<char>(list), size); }));
}

template <std::optional<Principal> Find(id_t)>
ByteArray *nameOfPrincipal(jint id) {
  std::optional<Principal> principal = Find(id);
  if (!principal)
    raiseUnixException(errno ? errno : ENOENT);
  return newByteArray(principal->name);
}

template <std::optional<Principal> Find(const char *)>
jint idOfPrincipal(jlong name) {
  std::optional<Principal> principal = Find(textAt(name));
  if (!principal && errno)
    raiseUnixException();
  return principal ? static_cast<jint>(principal->id) : -1;
}

} // namespace

JAOT_NATIVES("sun/nio/fs/UnixNativeDispatcher", native<tryStat>("stat0"), native<statLink>("lstat0"),
             native<statOpenFile>("fstat0"), native<statAt>("fstatat0"), native<statVolume>("statvfs0"),
             native<checkAccess>("access0"), native<setOwner<0>>("chown0"),
             native<setOwner<AT_SYMLINK_NOFOLLOW>>("lchown0"), native<setOwnerOfOpenFile>("fchown0"),
             native<[](jlong path, jint mode) { setModeAt(AT_FDCWD, path, mode, 0); }>("chmod0"),
             native<setModeAt>("fchmodat0"), native<setModeOfOpenFile>("fchmod0"),
             native<[] { return false; }>("fchmodatNoFollowSupported0"), // A link has no mode on Linux.
             native<setTimesAt>("utimensat0"), native<setTimesOfOpenFile>("futimens0"),
             native<getExtended>("fgetxattr0"), native<setExtended>("fsetxattr0"),
             native<removeExtended>("fremovexattr0"), native<listExtended>("flistxattr"),
             native<nameOfPrincipal<findUser>>("getpwuid"), native<nameOfPrincipal<findGroup>>("getgrgid"),
             native<idOfPrincipal<findUser>>("getpwnam0"), native<idOfPrincipal<findGroup>>("getgrnam0"));

} // namespace jaot
