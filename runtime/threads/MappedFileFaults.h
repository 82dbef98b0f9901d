// A page of a mapped file faults if the file has shrunk, or if the disk is full. As on HotSpot the access is
// skipped, and the thread throws InternalError soon after: here, at its next check of the stack limit.
#pragma once

#include <ucontext.h>

namespace jaot {

/// For the handler of SIGBUS. False if this is some other fault, which is a crash.
bool skipFaultingAccess(const void *address, ucontext_t &context);

/// The stack limit stays raised meanwhile.
bool hasSkippedAccess();
void raiseIfAccessWasSkipped();

} // namespace jaot
