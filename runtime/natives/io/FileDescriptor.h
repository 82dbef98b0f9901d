// Operations on open files that java.io and the channels of NIO share. A failure returns -1 and sets errno.
#pragma once

#include "runtime/support/Types.h"

#include <sys/types.h>

namespace jaot {

/// Knows block devices too.
jlong sizeOfFile(int fd);
/// How much can be read without blocking, as far as the system can tell.
jint availableInFile(int fd);
/// The S_IFMT bits; zero on failure.
mode_t typeOfFile(int fd);

} // namespace jaot
