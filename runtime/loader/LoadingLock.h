#pragma once

#include "runtime/loader/Loader.h"
#include "runtime/loader/Loading.h"
#include "runtime/threads/Exceptions.h"
#include "runtime/threads/Monitors.h"

namespace jaot {

/// A loader that is not parallel capable counts on the VM to hold its monitor while it loads or defines.
inline void withLoadingLock(const Loader &loader, FunctionRef<void()> action) {
  if (loader.isParallelCapable) {
    action();
    return;
  }
  Object &classLoader = *classLoaderOf(loader);
  enterMonitor(classLoader);
  Object *thrown = catchJava(action);
  exitMonitor(classLoader);
  if (thrown)
    raise(*thrown);
}

} // namespace jaot
