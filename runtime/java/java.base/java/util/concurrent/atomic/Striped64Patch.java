package java.util.concurrent.atomic;

import jaot.patch.*;
import jdk.internal.misc.Machine;

@Patch("java.util.concurrent.atomic.Striped64")
final class Striped64Patch {
  @Intercept(use = "java.lang.Runtime.availableProcessors", reason = "It is initialized ahead.")
  private static int noProcessorCount(Runtime runtime) {
    return 0;
  }

  @Intercept(use = "java.util.concurrent.atomic.Striped64.NCPU", reason = "The count is that of the run.")
  private static int lateProcessorCount() {
    return Machine.processorCount();
  }
}
