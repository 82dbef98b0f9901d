// Checks throw HotSpot's messages, traces keep every inlined frame and its line, and unwinding restores registers.
// RUN: %compare %s --stderr
class Main {
  static int element(int[] values, int index) { return values[index]; }
  static int viaHelper(int[] values, int index) { return element(values, index) + 1; }

  static void show(Runnable action) {
    try {
      action.run();
      System.out.println("returned");
    } catch (RuntimeException e) {
      System.out.println(e);
      for (StackTraceElement frame : e.getStackTrace())
        System.out.println("  " + frame);
    }
  }

  // Many values live across the call, so that each callee-saved register holds one when it throws.
  static long descend(int depth, long a, long b, long c, long d, long e, double f, long g) {
    if (depth == 0)
      throw new IllegalStateException();
    try {
      return descend(depth - 1, b * 3, c + 1, d ^ a, e - 7, g * 5, f / 2, a) + a * b + c * d + e;
    } catch (IllegalStateException failure) {
      if (depth % 4 != 0)
        throw failure;
      return a + 3 * b + 5 * c + 7 * d + 11 * e + (long) f + g;
    }
  }

  static synchronized int lockedThrow(int divisor) { return 1 / divisor; }

  public static void main(String[] args) {
    int zero = args.length;
    Object text = "text";
    Object[] numbers = new Integer[1];
    show(() -> viaHelper(new int[2], 2 + zero));
    show(() -> viaHelper(null, 0));
    show(() -> lockedThrow(zero));
    show(() -> System.out.println(((Integer) text).intValue()));
    show(() -> numbers[0] = text);
    show(() -> System.out.println(new long[zero - 1].length));
    show(() -> System.out.println(new int[2][zero - 3].length));
    show(() -> System.arraycopy(new int[3], 1, new int[3], 0, 3 + zero));
    show(() -> System.arraycopy(new Object[] {text}, 0, numbers, 0, 1));
    show(() -> "abc".charAt(3 + zero));
    System.out.println(descend(11, 1, 2, 3, 4, 5, 1e9, 6) + " " + Thread.holdsLock(Main.class));
    viaHelper(new int[0], zero);
  }
}
