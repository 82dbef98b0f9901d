package java.util.concurrent;

import jaot.patch.*;
import jdk.internal.misc.Machine;

@Patch("java.util.concurrent.LinkedTransferQueue$DualNode")
final class DualNodePatch {
  @Intercept(use = "java.lang.Runtime.availableProcessors", in = "<clinit>", reason = "It is initialized ahead.")
  private static int noProcessorCount(Runtime runtime) {
    return 0;
  }

  @Intercept(use = "java.util.concurrent.LinkedTransferQueue$DualNode.isUniprocessor",
      reason = "The count is that of the run.")
  private static boolean lateIsUniprocessor() {
    return Machine.processorCount() == 1;
  }
}
