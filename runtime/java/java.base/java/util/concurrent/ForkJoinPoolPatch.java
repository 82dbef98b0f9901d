package java.util.concurrent;

import jaot.patch.*;

/** Lets ForkJoinPool be initialized at build time, so that its field offsets are constants. */
@Patch("java.util.concurrent.ForkJoinPool")
final class ForkJoinPoolPatch {
  private static volatile ForkJoinPool lateCommon;

  @Shadow
  private ForkJoinPoolPatch(byte forCommonPool) {}

  @Intercept(use = "java.util.concurrent.ForkJoinPool.<init>", in = "<clinit>", reason = "It reads the machine.")
  private static ForkJoinPool noCommonPool(byte forCommonPool) {
    return null;
  }

  @Intercept(use = "java.util.concurrent.ForkJoinPool.common", reason = "It is made at its first use.")
  private static ForkJoinPool lateCommonPool() {
    ForkJoinPool pool = lateCommon;
    return pool != null ? pool : createCommonPool();
  }

  private static synchronized ForkJoinPool createCommonPool() {
    if (lateCommon == null)
      lateCommon = (ForkJoinPool) (Object) new ForkJoinPoolPatch((byte) 0);
    return lateCommon;
  }
}
