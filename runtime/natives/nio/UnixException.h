// The natives of sun.nio.fs throw the bare errno, and Java picks the exception that the caller sees.
#pragma once

#include "runtime/natives/io/Files.h"
#include "runtime/natives/io/SystemCalls.h"

namespace jaot {

[[noreturn]] inline void raiseUnixException(int error = errno) {
  static constinit KnownMethod constructor{"sun/nio/fs/UnixException", "<init>", "(I)V"};
  raise(*construct(constructor, error));
}

/// Makes a system call as restarting() does, and throws if it fails.
template <class Call>
auto unixCall(Call &&call) {
  auto result = restarting(call);
  if (result == -1)
    raiseUnixException();
  return result;
}

/// A C string in one of sun.nio.fs's native buffers.
inline const char *textAt(jlong address) { return pointerAt<const char>(address); }

/// A unixCall that changes the file at a path, and so fails for an embedded one.
template <class Call>
void changeAt(int base, jlong path, Call &&call) {
  unixCall([&] { return refusesChange(textAt(path), base) ? -1 : call(textAt(path)); });
}

} // namespace jaot
