// Signals that Java handles, and SIGQUIT. Handlers run from a thread, "Signal Dispatcher", that is started
// only when the first signal comes.
#pragma once

#include "runtime/support/Types.h"

#include <string_view>

namespace jaot {

/// Takes a name such as "TERM". Returns -1 if there is no such signal.
jint findSignal(std::string_view name);
/// Signal.handle0: a handler is 0 for the default, 1 to ignore, 2 for Java's, or else an address. Returns the
/// old one, or -1 if the signal cannot be handled.
jlong setSignalHandler(jint number, jlong handler);
/// Makes SIGQUIT print a thread dump.
void installThreadDumpSignal();

/// The dispatcher cannot be started from within foreign code, so call this before code that may never leave
/// it.
void startSignalDispatcher();
/// For a thread whose stack limit was raised, perhaps by a signal handler.
void startSignalDispatcherIfWanted();

} // namespace jaot
