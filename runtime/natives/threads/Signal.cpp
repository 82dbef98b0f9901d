#include "runtime/heap/Strings.h"
#include "runtime/natives/Native.h"
#include "runtime/threads/Signals.h"

#include <csignal>

namespace jaot {

JAOT_NATIVES("jdk/internal/misc/Signal",
             native<[](String *name) { return findSignal(toUtf8(*name)); }>("findSignal0"),
             native<setSignalHandler>("handle0"), native<[](jint number) { std::raise(number); }>("raise0"));

} // namespace jaot
