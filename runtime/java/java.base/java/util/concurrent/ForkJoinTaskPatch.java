package java.util.concurrent;

import jaot.patch.*;

@Patch("java.util.concurrent.ForkJoinTask")
final class ForkJoinTaskPatch {
  @Intercept(use = "java.util.concurrent.ForkJoinPool.common", reason = "It is made at its first use.")
  private static ForkJoinPool lateCommonPool() {
    return ForkJoinPool.commonPool();
  }
}
