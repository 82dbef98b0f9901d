// The run-time and class-loading MXBeans, and which optional parts of the others this VM has.
#include "runtime/boot/BootState.h"
#include "runtime/boot/Options.h"
#include "runtime/heap/Strings.h"
#include "runtime/loader/Tracing.h"
#include "runtime/natives/io/PlatformStrings.h"
#include "runtime/natives/io/SystemCalls.h"
#include "runtime/natives/process/Resources.h"
#include "runtime/support/Clock.h"

#include <unistd.h>

namespace jaot {
namespace {

constexpr const char *managementClass = "sun/management/VMManagementImpl";

void declareSupport() {
  for (const char *feature :
       {"currentThreadCpuTimeSupport", "otherThreadCpuTimeSupport", "objectMonitorUsageSupport",
        "synchronizerUsageSupport", "threadAllocatedMemorySupport"})
    KnownField<jboolean>(managementClass, feature).setStatic(true);
}

jlong uptime(Object *) { return uptimeNanoseconds() / nanosecondsPerMillisecond; }

jlong startTime(Object *self) {
  return nanosecondsOf(CLOCK_REALTIME) / nanosecondsPerMillisecond - uptime(self);
}

/// Those of the snapshot count too.
jlong classesEverLoaded(Object *) {
  jlong count = unloadedClassCount();
  forEachClass([&](Class &klass) { count += !klass.isArray() && !klass.isPrimitive(); });
  return count;
}

} // namespace

JAOT_NATIVES(managementClass, native<[] { return newString("4.0"); }>("getVersion0"),
             native<declareSupport>("initOptionalSupportFields"),
             native<[](Object *) { return true; }>("isThreadCpuTimeEnabled"),
             native<[](Object *) { return false; }>("isThreadContentionMonitoringEnabled"),
             native<[](Object *) { return true; }>("isThreadAllocatedMemoryEnabled"),
             native<[](Object *) { return getpid(); }>("getProcessId"),
             native<[](Object *) { return newPlatformStrings(givenOptions()); }>("getVmArguments0"),
             native<[](Object *) { return availableProcessors(); }>("getAvailableProcessors"),
             native<startTime>("getStartupTime"), native<uptime>("getUptime0"),
             native<classesEverLoaded>("getTotalClassCount"),
             native<[](Object *) -> jlong { return unloadedClassCount(); }>("getUnloadedClassCount"),
             native<[](Object *) { return vmOptions().verboseClass; }>("getVerboseClass"),
             native<[](Object *) { return vmOptions().verboseGc; }>("getVerboseGC"));

JAOT_NATIVES("sun/management/ClassLoadingImpl",
             native<[](bool on) { currentVmOptions.verboseClass = on; }>("setVerboseClass"));

} // namespace jaot
