package java.util.concurrent;

import jaot.patch.*;

/** Lets CompletableFuture be initialized at build time, so that its VarHandles are constants. */
@Patch("java.util.concurrent.CompletableFuture")
final class CompletableFuturePatch {
  @Intercept(use = "java.util.concurrent.ForkJoinPool.asyncCommonPool", reason = "It reads the machine.")
  private static ForkJoinPool noPool() {
    return null;
  }

  @Intercept(use = "java.util.concurrent.CompletableFuture.ASYNC_POOL", reason = "It is made at its first use.")
  private static ForkJoinPool latePool() {
    return ForkJoinPool.asyncCommonPool();
  }
}

@Patch("java.util.concurrent.CompletableFuture$DelayedExecutor")
final class DelayedExecutorPatch {
  @Intercept(use = "java.util.concurrent.CompletableFuture.ASYNC_POOL", reason = "It is made at its first use.")
  private static ForkJoinPool latePool() {
    return ForkJoinPool.asyncCommonPool();
  }
}
