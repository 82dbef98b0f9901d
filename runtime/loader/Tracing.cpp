#include "runtime/loader/Tracing.h"

#include "runtime/boot/Options.h"
#include "runtime/loader/Loading.h"
#include "runtime/support/Concat.h"

#include <cstdio>

namespace jaot {
namespace {

constinit uint32_t unloadedCount = 0;

bool isTraced(const Class &klass) {
  return vmOptions().verboseClass && !klass.isArray() && !klass.isPrimitive();
}

/// Flushed, so that it keeps its place among what Java prints.
void printLine(const std::string &line) {
  std::puts(line.c_str());
  std::fflush(stdout);
}

} // namespace

void traceLoading(const Class &klass, std::string_view source) {
  if (isTraced(klass))
    printLine(
        concat("[info][class,load] ", klass.externalName(), " source: ", source.empty() ? "memory" : source));
}

void traceUnloading(const Class &klass) {
  unloadedCount += !klass.isArray();
  if (isTraced(klass))
    printLine(concat("[info][class,unload] unloading class ", klass.externalName()));
}

uint32_t unloadedClassCount() { return unloadedCount; }

void traceSnapshotClasses() {
  if (vmOptions().verboseClass)
    forEachClass([](Class &klass) { traceLoading(klass, "snapshot"); });
}

} // namespace jaot
