package java.util.concurrent;

import jaot.patch.*;
import jdk.internal.misc.Machine;

@Patch("java.util.concurrent.ConcurrentHashMap")
final class ConcurrentHashMapPatch {
  @Intercept(use = "java.lang.Runtime.availableProcessors", reason = "It is initialized ahead.")
  private static int noProcessorCount(Runtime runtime) {
    return 0;
  }

  @Intercept(use = "java.util.concurrent.ConcurrentHashMap.NCPU", reason = "The count is that of the run.")
  private static int lateProcessorCount() {
    return Machine.processorCount();
  }
}
