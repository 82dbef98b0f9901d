// What -verbose:class prints.
#pragma once

#include "runtime/loader/Class.h"

namespace jaot {

void traceLoading(const Class &klass, std::string_view source);
void traceUnloading(const Class &klass);
/// How many traceUnloading has seen, arrays aside.
uint32_t unloadedClassCount();
/// At an executable's start: the classes that came loaded.
void traceSnapshotClasses();

} // namespace jaot
