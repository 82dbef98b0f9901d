#include "runtime/natives/io/SystemCalls.h"

#include <cstring>
#include <fcntl.h>
#include <unistd.h>

namespace jaot {

int closeDescriptor(int fd) {
  return blocking([&] { return close(fd) == -1 && errno != EINTR ? -1 : 0; });
}

int setBlocking(int fd, bool isBlocking) {
  int flags = fcntl(fd, F_GETFL);
  if (flags == -1)
    return -1;
  int wanted = isBlocking ? flags & ~O_NONBLOCK : flags | O_NONBLOCK;
  return wanted == flags ? 0 : fcntl(fd, F_SETFL, wanted);
}

void raiseErrno(std::string_view className, int error, std::string_view detail) {
  if (detail.empty())
    raise(className, strerror(error));
  raise(className, strerror(error), " (", detail, ')');
}

ByteArray *newByteArray(std::string_view bytes) {
  ByteArray *array = allocatePrimitiveArray<jbyte>(static_cast<jint>(bytes.size()));
  bytes.copy(reinterpret_cast<char *>(array->data()), bytes.size());
  return array;
}

IntArray *newIntArray(std::initializer_list<jint> values) {
  IntArray *array = allocatePrimitiveArray<jint>(static_cast<jint>(values.size()));
  memcpy(array->data(), values.begin(), values.size() * sizeof(jint));
  return array;
}

} // namespace jaot
