// How the natives of sun.nio.ch report a transfer: as a count, or as one of sun.nio.ch.IOStatus's codes.
#pragma once

#include "runtime/natives/io/SystemCalls.h"

namespace jaot {

struct IoStatus {
  enum : jint { EndOfFile = -1, Unavailable = -2, Interrupted = -3, Unsupported = -4, UnsupportedCase = -6 };
};

/// Whether errno is no failure, but a reason for Java to wait or to try again.
inline bool mayRetry() { return errno == EAGAIN || errno == EINTR; }
inline jint retryStatus() { return errno == EAGAIN ? IoStatus::Unavailable : IoStatus::Interrupted; }

/// Makes a system call once, with the thread safe. `fail` throws the exception for errno.
template <class Call, class Fail>
jlong ioCall(Call &&call, Fail &&fail) {
  jlong result = blocking(call);
  if (result != -1)
    return result;
  if (!mayRetry())
    fail();
  return retryStatus();
}

template <class Call>
jlong ioCall(Call &&call) {
  return ioCall(call, [] { raiseErrno(ioException); });
}

inline jlong endOfFileIfZero(jlong count) { return count == 0 ? jlong{IoStatus::EndOfFile} : count; }

} // namespace jaot
