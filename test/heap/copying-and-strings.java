// The checks and messages of System.arraycopy, clone and array creation; interning and identity
// hashes across collections and between the snapshot and the heap.
// RUN: %compare %s
import java.util.Arrays;

class Main {
  static final Object EARLY = new Object();

  static void attempt(Runnable action) {
    try {
      action.run();
      System.out.println("done");
    } catch (RuntimeException e) {
      System.out.println(e instanceof NullPointerException ? e.getClass() : e);
    }
  }

  static void copy(Object source, int from, Object target, int to, int count) {
    attempt(() -> System.arraycopy(source, from, target, to, count));
  }

  static void copying() {
    int[] ints = {1, 2, 3, 4, 5};
    Object[] mixed = {"a", null, 3, "d"};
    String[] strings = new String[4];
    for (Object array : new Object[] {ints, mixed}) {
      copy(array, -1, array, 0, 1);
      copy(array, 0, array, -2, 1);
      copy(array, 0, array, 0, -3);
      copy(array, 3, array, 0, 3);
      copy(array, 0, array, Integer.MAX_VALUE, 2);
      copy(array, 6, array, 0, 0);
      copy(array, 0, "text", 0, 0);
      copy(array, 0, new long[5], 0, 0);
      copy(array, 0, null, 0, 0);
    }
    copy("text", 0, ints, 0, 0);
    copy(ints, 0, mixed, 0, 0);
    copy(new Integer[] {1}, 0, strings, 0, 1);
    copy(new int[][] {{1}}, 0, new long[1][], 0, 1);
    copy(mixed, 0, strings, 0, 4);
    copy(ints, 0, ints, 1, 4);
    copy(mixed, 1, mixed, 0, 3);
    System.out.println(Arrays.toString(strings) + Arrays.toString(ints) + Arrays.toString(mixed));

    int negative = -ints.length;
    attempt(() -> System.out.println(new int[negative].length));
    attempt(() -> System.out.println(new int[0][negative].length));
    try {
      new Main().clone();
    } catch (CloneNotSupportedException e) {
      System.out.println(e);
    }
  }

  static void identity() {
    for (String literal : new String[] {"", "plain", "caf\u00e9", "\u20ac\0", "\ud83d\ude00\ud800"})
      System.out.println(new String(literal.toCharArray()).intern() == literal);

    String[] interned = new String[20_000];
    int[] hashes = new int[interned.length];
    for (int i = 0; i < interned.length; i++) {
      interned[i] = Integer.toString(i).concat("\u0100").intern();
      hashes[i] = System.identityHashCode(interned[i]);
    }
    int early = EARLY.hashCode();
    System.gc();
    int same = 0;
    for (int i = 0; i < interned.length; i++) {
      String again = Integer.toString(i).concat("\u0100").intern();
      if (again == interned[i] && System.identityHashCode(again) == hashes[i]) same++;
    }
    System.out.println(same + " " + (early == EARLY.hashCode()));
    System.out.println(Arrays.stream(hashes).distinct().count() > hashes.length * 0.99);
  }

  public static void main(String[] args) {
    copying();
    identity();
  }
}
