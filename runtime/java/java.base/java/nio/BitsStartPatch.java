package java.nio;

import jaot.patch.*;

/** Lets the direct buffers be initialized at build time. */
@Patch("java.nio.Bits")
final class BitsStartPatch {
  @Intercept(use = "jdk.internal.misc.VM.maxDirectMemory", in = "<clinit>", reason = "reserveMemory asks again.")
  private static long noLimitYet() {
    return 0;
  }
}
