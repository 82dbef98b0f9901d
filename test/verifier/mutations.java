// Seeded damage to a class file gets the verdict that HotSpot gives, by type checking and by inference. The
// argument is the number of mutants of each kind.
// RUN: %compare %s %S/../loader/Inputs/Made.java --engine=compiled -- 1500
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.*;

class Main {
  /** Uses nothing that a class file of version 49 cannot. */
  public static class Sample extends ArrayList<Object> implements Runnable {
    static final long LIMIT = 1L << 40;
    double total;

    Sample(boolean large) {
      super(large ? 100 : 1);
    }

    public void run() {
      int[][] grid = new int[2][3];
      for (long step = 0; step < LIMIT; step += grid[1].length)
        total += grid[0][(int) step]++ * 1.5f;
    }

    synchronized Object pick(int key, Number number, CharSequence[] texts) {
      Object result;
      switch (key) {
        case 1, 2, 3 -> result = new StringBuilder(key > 1 ? texts[key] : "none");
        case 4 -> result = number instanceof Long ? number : null;
        default -> result = texts.clone();
      }
      try {
        modCount = ((Comparable<Object>) result).compareTo(this);
      } catch (IllegalStateException | LinkageError e) {
        throw new AssertionError(e);
      } finally {
        removeRange(0, key);
      }
      return result;
    }
  }

  static String verdict(byte[] bytes) {
    Object outcome = Made.outcome(() -> {
      Class<?> type = new Made().define(null, bytes);
      return Class.forName(type.getName(), true, type.getClassLoader());
    });
    return outcome instanceof LinkageError ? "rejected" : outcome instanceof Class ? "accepted" : outcome.toString();
  }

  public static void main(String[] args) throws Exception {
    byte[] original = Main.class.getResourceAsStream("Main$Sample.class").readAllBytes();
    // Old class files keep their constants: HotSpot's inference loads classes that ours has no need of.
    int methods = new String(original, ISO_8859_1).indexOf("InnerClasses");
    for (int version : new int[] {69, 49}) {
      Random random = new Random(version);
      for (int count = 0; count < Integer.parseInt(args[0]); count++) {
        byte[] bytes = original.clone();
        bytes[7] = (byte) version;
        int offset = random.nextInt(version > 49 && count % 3 == 0 ? 0 : methods, bytes.length);
        bytes[offset] = (byte) (random.nextBoolean() ? random.nextInt(202) : bytes[offset] + random.nextInt(-2, 3));
        System.out.println(version + " " + offset + " " + (bytes[offset] & 255) + " " + verdict(bytes));
      }
    }
  }
}
