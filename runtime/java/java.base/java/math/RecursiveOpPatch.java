package java.math;

import jaot.patch.*;
import java.util.concurrent.ForkJoinPool;

/** Lets BigDecimal, whose initializer squares large numbers, be initialized at build time. */
@Patch("java.math.BigInteger$RecursiveOp")
final class RecursiveOpPatch {
  @Shadow private static native int calculateMaximumDepth(int parallelism);

  @Intercept(use = "java.util.concurrent.ForkJoinPool.getCommonPoolParallelism", reason = "It reads the machine.")
  private static int noParallelism() {
    return 1;
  }

  @Intercept(use = "java.math.BigInteger$RecursiveOp.PARALLEL_FORK_DEPTH_THRESHOLD",
      reason = "The parallelism is that of the run.")
  private static int lateForkDepth() {
    return calculateMaximumDepth(ForkJoinPool.getCommonPoolParallelism());
  }
}
