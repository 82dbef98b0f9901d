package java.time;

import jaot.patch.*;

@Patch("java.time.Clock")
final class ClockPatch {
  @Intercept(use = "java.lang.System.currentTimeMillis", in = "<clinit>",
      reason = "It only seeds an offset, which is corrected when it proves too far from now.")
  private static long noTime() {
    return 0;
  }
}
