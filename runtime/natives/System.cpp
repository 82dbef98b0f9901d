// The standard streams, the clocks, and the end of the process.
#include "runtime/boot/Exit.h"
#include "runtime/heap/Strings.h"
#include "runtime/natives/Native.h"
#include "runtime/support/Clock.h"

#include <ctime>

namespace jaot {
namespace {

constinit KnownField<Object *> standardInput{"java/lang/System", "in"};
constinit KnownField<Object *> standardOutput{"java/lang/System", "out"};
constinit KnownField<Object *> standardError{"java/lang/System", "err"};

jlong nanoTime() { return nanosecondsOf(CLOCK_MONOTONIC); }

/// -1 asks the caller for an offset nearer to now.
jlong nanoTimeAdjustment(jlong offsetInSeconds) {
  constexpr jlong maxSeconds = jlong{1} << 32;
  jlong now = nanosecondsOf(CLOCK_REALTIME);
  jlong seconds = now / nanosecondsPerSecond;
  if (offsetInSeconds <= seconds - maxSeconds || offsetInSeconds >= seconds + maxSeconds)
    return -1;
  return now - offsetInSeconds * nanosecondsPerSecond;
}

String *mapLibraryName(String *name) { return newString(u"lib" + toUtf16(nonNull(name)) + u".so"); }

} // namespace

JAOT_NATIVES("java/lang/System", native<[](Object *stream) { standardInput.setStatic(stream); }>("setIn0"),
             native<[](Object *stream) { standardOutput.setStatic(stream); }>("setOut0"),
             native<[](Object *stream) { standardError.setStatic(stream); }>("setErr0"),
             native<[] { return nanosecondsOf(CLOCK_REALTIME) / 1'000'000; }>("currentTimeMillis"),
             native<nanoTime>("nanoTime"), native<mapLibraryName>("mapLibraryName"));

JAOT_NATIVES("jdk/internal/misc/VM", native<nanoTimeAdjustment>("getNanoTimeAdjustment"));

JAOT_NATIVES("jdk/internal/perf/Perf", native<[](Object *) { return nanoTime(); }>("highResCounter"),
             native<[](Object *) { return nanosecondsPerSecond; }>("highResFrequency"));

JAOT_NATIVES("java/lang/Shutdown", native<[] {}>("beforeHalt"),
             native<[](jint status) { exitVm(status); }>("halt0"));

} // namespace jaot
