// A full heap throws a catchable OutOfMemoryError, whatever the size of its objects, in any number
// of threads, and again and again. Most of -Xmx can be used, and all of it again afterwards.
// RUN: %compare %s --options=-Xmx32m
import java.util.Arrays;
import java.util.function.Supplier;

class Main {
  static final Object[] table = new Object[300_000];
  static Object sink;

  /** Clears the slots one by one, so that a stale pointer on the stack keeps next to nothing. */
  static long exhaust(int size, int from, int to) {
    int index = from;
    try {
      for (; ; index++) table[index] = new byte[size];
    } catch (OutOfMemoryError e) {
      for (int i = from; i < to; i++) table[i] = null;
    }
    return (long) (index - from) * size >> 20;
  }

  static void impossible(Supplier<Object> allocation) {
    try {
      sink = allocation.get();
      System.out.println("allocated");
    } catch (OutOfMemoryError e) {
      System.out.println(e);
    }
  }

  public static void main(String[] args) throws InterruptedException {
    System.out.println(Runtime.getRuntime().maxMemory() >> 20);
    for (int size : new int[] {200, 5_000, 8_192, 16_384, 100_000, 3_000_000, 200}) {
      long megabytes = exhaust(size, 0, table.length);
      System.out.println(size + " " + (megabytes >= 18 && megabytes <= 32));
    }

    // Every other object dies, so only moving the rest makes room for something large.
    for (int i = 0; i < 90_000; i++) table[i] = new byte[200];
    System.gc();
    for (int i = 0; i < 90_000; i += 2) table[i] = null;
    sink = new byte[13 << 20];
    sink = null;
    Arrays.fill(table, null);

    Thread[] threads = new Thread[3];
    for (int i = 0; i < threads.length; i++) {
      int from = i * 100_000;
      threads[i] = new Thread(() -> exhaust(1000, from, from + 100_000));
    }
    try {
      for (Thread thread : threads) thread.start();
    } catch (OutOfMemoryError e) {
      // Those that did start have filled the heap already.
    }
    for (Thread thread : threads) thread.join();

    impossible(() -> new byte[Integer.MAX_VALUE]);
    impossible(() -> new long[1 << 29]);
    impossible(() -> new Object[(1 << 30) + 1]);
    impossible(() -> new int[100_000][100_000]);
    impossible(() -> new byte[12 << 20]);
  }
}
