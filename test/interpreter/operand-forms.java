// An operation gives the same answer whether its right operand is a variable or a constant of any size, and
// whether a comparison feeds a branch or its opposite.
// RUN: %compare %s
import java.util.Arrays;

class Main {
  static void show(Object... values) { System.out.println(Arrays.toString(values)); }

  static int select(int key) {
    int dense = switch (key) { case -1 -> 1; case 0 -> 2; case 1 -> 3; default -> 0; };
    int top = switch (key) { case Integer.MAX_VALUE - 2 -> 1; case Integer.MAX_VALUE - 1 -> 2; case Integer.MAX_VALUE -> 3; default -> 0; };
    int sparse = switch (key) { case Integer.MIN_VALUE -> 1; case 33 -> 2; case Integer.MAX_VALUE -> 3; default -> 0; };
    return dense * 100 + top * 10 + sparse;
  }

  public static void main(String[] args) {
    int[] ints = {Integer.MIN_VALUE, -1, 0, 1, 33, Integer.MAX_VALUE};
    long[] longs = {Long.MIN_VALUE, Integer.MIN_VALUE, -1, 1, 0x80000000L, 0xffffffffL, Long.MAX_VALUE};
    double[] doubles = {Double.NaN, Double.NEGATIVE_INFINITY, -0x1p63, -0x1p31 - 1, -2.5, -0.0, 0.0, 0.1, 0x1p31, 1e300};

    for (int x : ints) {
      show(x / -1, x % -1, x * -7, x << 33, x >> -1, x >>> 32, x < -1, x >= 33, x > 0, (byte) x, (char) x, (short) x, select(x));
      for (int y : ints)
        show(x + y, x - y, x * y, y == 0 ? 0 : x / y, y == 0 ? 0 : x % y, x << y, x >> y, x >>> y, x & y, x | y, x ^ y, x <= y);
    }
    for (long x : longs) {
      show(x / -1, x % -1, x + 0x80000000L, x & 0xffffffffL, x ^ -0x80000000L, x >>> 65, x < -1, x == 0xffffffffL, (int) x, (float) x);
      for (long y : longs)
        show(x - y, x * y, x / y, x % y, x << y, x >> y, x > y, !(x >= y), -x);
    }
    for (double x : doubles) {
      float f = (float) x;
      show(x * 2.5, x + 0.1, x / -0.0, x % 2, f * 0.1f, f % -2f, -x, -f, (int) x, (long) x, (int) f, (long) f, Math.sqrt(x), Math.abs(x));
      show(x < 0, !(x < 0), x >= 0.1, !(x >= 0.1), f > 0, !(f > 0), f <= -2.5f, !(f <= -2.5f), x == Double.NaN, f != Float.NaN);
      for (double y : doubles) {
        float g = (float) y;
        show(x < y, x <= y, x > y, x >= y, x == y, !(x < y), !(x <= y), !(x > y), !(x >= y), x != y, x % y);
        show(f < g, f <= g, f > g, f >= g, f == g, !(f < g), !(f <= g), !(f > g), !(f >= g), f != g, f / g);
      }
    }
  }
}
