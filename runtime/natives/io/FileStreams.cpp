// FileInputStream, FileOutputStream and RandomAccessFile. They read and write the Java array itself, which
// stays in place while the stack points into it.
#include "runtime/boot/PackedPages.h"
#include "runtime/natives/io/FileDescriptor.h"
#include "runtime/natives/io/Files.h"
#include "runtime/natives/io/PlatformStrings.h"
#include "runtime/natives/io/SystemCalls.h"

#include <cstring>
#include <unistd.h>

namespace jaot {
namespace {

/// The field in which one of the three classes keeps its FileDescriptor.
using DescriptorField = KnownField<Object *>;
constinit DescriptorField input{"java/io/FileInputStream", "fd"};
constinit DescriptorField output{"java/io/FileOutputStream", "fd"};
constinit DescriptorField randomAccess{"java/io/RandomAccessFile", "fd"};

constinit KnownField<jboolean> descriptorAppends{"java/io/FileDescriptor", "append"};
constinit KnownMethod newFileNotFound{"java/io/FileNotFoundException", "<init>",
                                      "(Ljava/lang/String;Ljava/lang/String;)V"};

int openDescriptorOf(Object *stream, const DescriptorField &field) {
  Object *descriptor = field.get(*stream);
  int fd = descriptor ? descriptorNumber.get(*descriptor) : -1;
  if (fd == -1) [[unlikely]]
    raise(ioException, "Stream Closed");
  return fd;
}

void openStream(Object *stream, const DescriptorField &field, String *name, int flags) {
  std::string path = toPlatformString(name);
  int fd = restarting([&] { return openFile(path.c_str(), flags, 0666); });
  if (fd != -1 && (flags & O_ACCMODE) == O_RDONLY && S_ISDIR(typeOfFile(fd))) {
    closeDescriptor(std::exchange(fd, -1));
    errno = EISDIR;
  }
  if (fd == -1)
    raise(*construct(newFileNotFound, name, newPlatformString(strerror(errno))));
  Object &descriptor = *field.get(*stream);
  descriptorNumber.set(descriptor, fd);
  descriptorAppends.set(descriptor, (flags & O_APPEND) != 0);
}

void openRandomAccess(Object *self, String *name, jint mode) {
  enum { ReadOnly = 1, Sync = 4, DataSync = 8 }; // RandomAccessFile's O_ constants.
  int synchronization = mode & Sync ? O_SYNC : mode & DataSync ? O_DSYNC : 0;
  openStream(self, randomAccess, name, mode & ReadOnly ? O_RDONLY : O_RDWR | O_CREAT | synchronization);
}

jbyte *checkedRange(ByteArray *array, jint offset, jint length) {
  if (jint size = nonNull(array).length; offset < 0 || length < 0 || length > size - offset) [[unlikely]]
    raise("java/lang/IndexOutOfBoundsException");
  unpackPagesOf(std::as_bytes(std::span(array->data() + offset, length)));
  return array->data() + offset;
}

jint readSome(int fd, void *target, jint length) {
  ssize_t count = orRaise(restarting([&] { return read(fd, target, length); }));
  return count == 0 ? -1 : static_cast<jint>(count);
}

void writeAll(Object *stream, const DescriptorField &field, const jbyte *source, size_t length) {
  while (length > 0) {
    int fd = openDescriptorOf(stream, field); // Another thread may have closed it meanwhile.
    ssize_t count = orRaise(restarting([&] { return write(fd, source, length); }));
    source += count;
    length -= count;
  }
}

template <const DescriptorField &Field>
jint readByte(Object *self) {
  uint8_t byte = 0;
  return readSome(openDescriptorOf(self, Field), &byte, 1) == -1 ? -1 : byte;
}

template <const DescriptorField &Field>
jint readBytes(Object *self, ByteArray *array, jint offset, jint length) {
  jbyte *target = checkedRange(array, offset, length);
  return length == 0 ? 0 : readSome(openDescriptorOf(self, Field), target, length);
}

// FileOutputStream passes its append flag too, which O_APPEND has made needless.
template <const DescriptorField &Field, class... Unused>
void writeByte(Object *self, jint value, Unused...) {
  auto byte = static_cast<jbyte>(value);
  writeAll(self, Field, &byte, 1);
}

template <const DescriptorField &Field, class... Unused>
void writeBytes(Object *self, ByteArray *array, jint offset, jint length, Unused...) {
  writeAll(self, Field, checkedRange(array, offset, length), length);
}

template <const DescriptorField &Field>
jlong lengthOf(Object *self) {
  return orRaise(sizeOfFile(openDescriptorOf(self, Field)));
}

template <const DescriptorField &Field>
jlong positionOf(Object *self) {
  return orRaise(lseek(openDescriptorOf(self, Field), 0, SEEK_CUR));
}

jlong skip(Object *self, jlong count) {
  jlong start = positionOf<input>(self);
  return orRaise(lseek(openDescriptorOf(self, input), count, SEEK_CUR)) - start;
}

void seek(Object *self, jlong position) {
  orRaise(lseek(openDescriptorOf(self, randomAccess), position, SEEK_SET));
}

void setLength(Object *self, jlong length) {
  int fd = openDescriptorOf(self, randomAccess);
  orRaise(restarting([&] { return ftruncate(fd, length); }));
  if (positionOf<randomAccess>(self) > length)
    seek(self, length);
}

} // namespace

JAOT_NATIVES("java/io/FileInputStream",
             native<[](Object *self, String *name) { openStream(self, input, name, O_RDONLY); }>("open0"),
             native<readByte<input>>("read0"), native<readBytes<input>>("readBytes"),
             native<lengthOf<input>>("length0"), native<positionOf<input>>("position0"),
             native<skip>("skip0"),
             native<[](Object *self) { return orRaise(availableInFile(openDescriptorOf(self, input))); }>(
                 "available0"),
             native<[](Object *, Object *descriptor) { return S_ISREG(typeOfFile(fdOf(descriptor))); }>(
                 "isRegularFile0"));

JAOT_NATIVES("java/io/FileOutputStream", native<[](Object *self, String *name, bool append) {
               openStream(self, output, name, O_WRONLY | O_CREAT | (append ? O_APPEND : O_TRUNC));
             }>("open0"),
             native<&writeByte<output, bool>>("write"), native<&writeBytes<output, bool>>("writeBytes"));

JAOT_NATIVES("java/io/RandomAccessFile", native<openRandomAccess>("open0"),
             native<readByte<randomAccess>>("read0"), native<readBytes<randomAccess>>("readBytes0"),
             native<&writeByte<randomAccess>>("write0"), native<&writeBytes<randomAccess>>("writeBytes0"),
             native<positionOf<randomAccess>>("getFilePointer"), native<seek>("seek0"),
             native<lengthOf<randomAccess>>("length0"), native<setLength>("setLength0"));

} // namespace jaot
