// What every native that wraps a system call needs: blocking safely, errors, and raw memory.
#pragma once

#include "runtime/natives/Native.h"

#include <cerrno>
#include <string>

namespace jaot {

constexpr std::string_view ioException = "java/io/IOException";

/// Returns call(), made with the thread safe. For calls whose EINTR the JDK's Java code wants to see.
template <class Call>
auto blocking(Call &&call) {
  decltype(call()) result{};
  whileSafe([&] { result = call(); });
  return result;
}

/// The same, but calls again for as long as the result is -1 with EINTR.
template <class Call>
auto restarting(Call &&call) {
  return blocking([&] {
    auto result = call();
    while (result == -1 && errno == EINTR)
      result = call();
    return result;
  });
}

/// Linux frees the descriptor even when close is interrupted, so EINTR counts as success.
int closeDescriptor(int fd);
int setBlocking(int fd, bool isBlocking);

/// The message is the text of the error, followed by the detail in parentheses if there is one.
[[noreturn]] void raiseErrno(std::string_view className, int error = errno, std::string_view detail = {});

/// Passes on the result of a system call, or throws if that is -1.
template <class Result>
Result orRaise(Result result, std::string_view className = ioException, std::string_view detail = {}) {
  if (result == -1) [[unlikely]]
    raiseErrno(className, errno, detail);
  return result;
}

/// The native that tells Java a constant of the platform.
template <auto Constant>
decltype(Constant) constant() {
  return Constant;
}

/// Java keeps native pointers in longs.
template <class T = void>
T *pointerAt(jlong address) {
  return reinterpret_cast<T *>(address);
}

inline jlong addressOf(const void *pointer) { return reinterpret_cast<jlong>(pointer); }

inline std::string_view bytesOf(ByteArray &array) {
  return {reinterpret_cast<const char *>(array.data()), static_cast<size_t>(array.length)};
}

ByteArray *newByteArray(std::string_view bytes);
IntArray *newIntArray(std::initializer_list<jint> values);

/// The system's descriptor in a java.io.FileDescriptor; -1 once it is closed.
inline constinit KnownField<jint> descriptorNumber{"java/io/FileDescriptor", "fd"};
inline int fdOf(Object *descriptor) { return descriptorNumber.get(nonNull(descriptor)); }

} // namespace jaot
