package java.lang;

import jaot.patch.*;

@Patch("java.lang.Math")
final class MathPatch {
  private static final String WHY =
      "The C library's is several times faster than StrictMath's, and within the one ulp that Math allows.";

  @Replace(WHY)
  public static native double sin(double a);

  @Replace(WHY)
  public static native double cos(double a);

  @Replace(WHY)
  public static native double tan(double a);

  @Replace(WHY)
  public static native double exp(double a);

  @Replace(WHY)
  public static native double log(double a);

  @Replace(WHY)
  public static native double pow(double a, double b);
}
