// Java's arithmetic where LLVM's or the processor's differs, both folded and computed, and through each intrinsic.
// RUN: %compare %s
class Main {
  static final int[] INTS = {0, 1, -1, 31, 32, 33, 255, Integer.MIN_VALUE, Integer.MAX_VALUE};
  static final long[] LONGS = {0, 1, -1, 63, 64, 1L << 40, Long.MIN_VALUE, Long.MAX_VALUE};
  static final double[] REALS = {0.0, -0.0, 0.5, -2.5, 3.5, 1, -1, 3e9, -1e30, Double.NaN, 1 / 0.0, -1 / 0.0};

  static void print(Object... values) { System.out.println(java.util.Arrays.toString(values)); }

  static Object attempt(java.util.function.Supplier<Object> action) {
    try {
      return action.get();
    } catch (ArithmeticException e) {
      return e.getMessage();
    }
  }

  static void ints(int a, int b) {
    print(a << b, a >> b, a >>> b, a * b, -a, (byte) a, (int) (char) a, (short) a, Math.abs(a), Math.min(a, b),
        attempt(() -> a / b), attempt(() -> a % b), attempt(() -> Integer.divideUnsigned(a, b)),
        attempt(() -> Math.addExact(a, b)), attempt(() -> Math.multiplyExact(a, b)), Integer.reverse(a),
        Integer.numberOfLeadingZeros(a), Integer.numberOfTrailingZeros(a), Integer.reverseBytes(a), (float) a);
  }

  static void longs(long a, long b) {
    print(a << b, a >> b, a >>> b, Long.compare(a, b), (int) a, (float) a, Math.multiplyHigh(a, b),
        Math.unsignedMultiplyHigh(a, b), attempt(() -> a / b), attempt(() -> a % b), Long.bitCount(a),
        attempt(() -> Long.remainderUnsigned(a, b)), attempt(() -> Math.subtractExact(a, b)));
  }

  static void reals(double a, double b) {
    print(a < b, a <= b, !(a > b), a != b, a % b, (float) a % (float) b, (int) a, (long) a, (int) (float) a,
        Math.min(a, b), Math.max((float) a, (float) b), Math.rint(a), Math.floor(a), Math.ceil(a), Math.sqrt(a),
        Math.fma(a, b, 1), a * b + 1, (float) Math.pow(a, b), (float) Math.log(a), (float) Math.exp(a));
  }

  public static void main(String[] args) {
    for (int a : INTS) for (int b : INTS) ints(a, b);
    for (long a : LONGS) for (long b : LONGS) longs(a, b);
    for (double a : REALS) for (double b : REALS) reals(a, b);
    int least = Integer.MIN_VALUE, minusOne = -1, wide = 33;
    double nan = Double.NaN;
    print(least / minusOne, least % minusOne, 1 << wide, (int) nan, (long) (1 / 0.0 * wide));
  }
}
