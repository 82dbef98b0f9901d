// What the memory MXBeans need from the VM. The rest of them is Java: see MemoryFigures.
#include "runtime/boot/BootState.h"
#include "runtime/boot/Options.h"
#include "runtime/heap/History.h"
#include "runtime/heap/Strings.h"
#include "runtime/natives/Native.h"
#include "runtime/support/Clock.h"

namespace jaot {
namespace {

constinit KnownMethod newUsage{"java/lang/management/MemoryUsage", "<init>", "(JJJJ)V"};
constinit KnownMethod newCollections{"sun/management/MemoryFigures$Collections", "<init>"};

template <class... Sizes>
Object *usageOf(Sizes... sizes) {
  return construct(newUsage, static_cast<jlong>(sizes)...);
}

Object *usage(bool ofHeap) {
  constexpr jlong noLimit = -1;
  if (!ofHeap) {
    size_t used = metadataSize();
    return usageOf(snapshotMetadataSize(), used, used, noLimit);
  }
  HeapUsage heap = heapUsage();
  return usageOf(vmOptions().initialHeap, heap.used, heap.committed, heap.maximum);
}

Object *collections(bool full) {
  CollectorHistory history = collectorHistory(full);
  auto milliseconds = [](int64_t nanoseconds) -> jlong { return nanoseconds / nanosecondsPerMillisecond; };
  return construct(newCollections, static_cast<jlong>(history.count), milliseconds(history.totalPause),
                   milliseconds(history.lastEnd - history.lastPause), milliseconds(history.lastEnd),
                   static_cast<jlong>(history.usedBefore), static_cast<jlong>(history.usedAfter),
                   newString(history.cause));
}

/// RMI collects garbage when this grows old, to learn which remote references have died.
jlong millisecondsSinceFullCollection() {
  return (uptimeNanoseconds() - collectorHistory(true).lastEnd) / nanosecondsPerMillisecond;
}

Object *newCollector(String *name) {
  constexpr const char *extendedClass = "com/sun/management/internal/GarbageCollectorExtImpl";
  static constinit KnownMethod plain{"sun/management/GarbageCollectorImpl", "<init>"};
  static constinit KnownMethod extended{extendedClass, "<init>"};
  bool isPresent = !catchJava([&] { loadClass(bootLoader(), extendedClass); });
  return construct(isPresent ? extended : plain, name);
}

Object *newGcInfo(Object *builder, jlong id, jlong start, jlong end, Object *before, Object *after,
                  Object *attributes) {
  static constinit KnownMethod constructor{
      "com/sun/management/GcInfo", "<init>",
      "(Lcom/sun/management/internal/GcInfoBuilder;JJJ[Ljava/lang/management/MemoryUsage;"
      "[Ljava/lang/management/MemoryUsage;[Ljava/lang/Object;)V"};
  return construct(constructor, builder, id, start, end, before, after, attributes);
}

} // namespace

JAOT_NATIVES("sun/management/MemoryFigures", native<usage>("usage"), native<collections>("collections"),
             native<[] { return static_cast<jlong>(peakHeapUse()); }>("peakHeapUse"),
             native<resetPeakHeapUse>("resetPeakHeapUse"),
             native<[](jint seen) { return static_cast<jint>(awaitCollection(seen)); }>("awaitCollection"));

JAOT_NATIVES("sun/management/MemoryImpl", native<newCollector>("newCollector"),
             native<[](Object *, bool on) { currentVmOptions.verboseGc = on; }>("setVerboseGC"));

JAOT_NATIVES("com/sun/management/internal/GcInfoBuilder", native<newGcInfo>("newGcInfo"));

JAOT_NATIVES("sun/rmi/transport/GC", native<millisecondsSinceFullCollection>("maxObjectInspectionAge"));

} // namespace jaot
