// A NullPointerException's message is HotSpot's, with the names of locals and without them.
// RUN: %compare %s --engine=compiled --javac-flags=-g
// RUN: %compare %s --engine=interpreted
import java.util.*;

class Main {
  Main next;
  long wide;
  Main[][] grid;
  static Main root;
  static int[] indexes = {0};

  static Main none(String s, StringBuilder b, Object[] o, List<?> l, int[][] i) { return null; }
  static int zero() { return 0; }
  void take(long a, double b, Object c) {}

  void parameters(long first, Main second, Main third, int which) {
    if (which == 0) second.wide = first;
    if (which == 1) third.take(1, 2, null);
    if (which == 2) next.next = this;
    second = third;
    second.next = null;
  }

  static void afterLoop(Main chain, int steps) {
    for (int i = 0; i < steps; i++)
      chain = chain.next;
  }

  static void afterCatch(Main parameter) {
    try {
      parameter = null;
      throw new Error();
    } catch (Error e) {
      parameter.wide++;
    }
  }

  static void show(Runnable action) {
    try {
      action.run();
      System.out.println("nothing thrown");
    } catch (NullPointerException e) {
      System.out.println(e.getMessage());
    }
  }

  public static void main(String[] args) {
    Main deep = new Main();
    for (int i = 0; i < 6; i++) {
      Main outer = new Main();
      outer.next = deep;
      deep = outer;
    }
    Main chain = deep;
    chain.grid = new Main[300][1];

    for (int which = 0; which < 4; which++) {
      int chosen = which;
      show(() -> new Main().parameters(1, null, null, chosen));
    }
    show(() -> afterLoop(chain, 10));
    show(() -> afterCatch(chain));
    show(() -> chain.next.next.next.next.next.next.next.wide = 1);
    show(() -> chain.grid[200][zero()].wide = 1);
    show(() -> chain.grid[indexes[0]][args.length * 2].wide = 1);
    show(() -> chain.grid[100][0].wide += 1);
    show(() -> new Main().next.wide = 1);
    show(() -> (new Main[1])[0].wide = 1);
    show(() -> (args.length == 0 ? chain.grid : null)[0][0].wide = 1);
    show(() -> { Main[][][][][][] a = {{{{{{null}}}}}}; a[0][0][0][0][0][0].wide = 1; });
    show(() -> { int[] i = {0}; byte[] b = {0}; chain.grid[i[i[i[i[i[i[0]]]]]]][b[0]].wide = 1; });
    show(() -> chain.grid[100000 - 99999 * (args.length + 1)][0].wide = 1);
    show(() -> root.next = null);
    show(() -> none("", null, null, null, null).next = null);
    show(() -> ((Main) (Object) root).hashCode());
    show(() -> (args.length == 0 ? root : chain).toString());
    show(() -> ((String) null).length());
    show(() -> ((List<?>) null).isEmpty());
    show(() -> { int unboxed = new HashMap<String, Integer>().get(""); });
    show(() -> { boolean[] z = null; z[0] = true; });
    show(() -> { char[] c = null; int i = c[0]; });
    show(() -> { double[] d = null; d[0] = 1; });
    show(() -> { long[] j = null; j[0]++; });
    show(() -> { Object[] l = null; int n = l.length; });
    show(() -> { int[] i = null; i.clone(); });
    show(() -> { RuntimeException e = null; throw e; });
    show(() -> { synchronized (root) { zero(); } });
    show(() -> { throw new NullPointerException(); });
    show(() -> Objects.requireNonNull(null));
    show(() -> System.arraycopy(null, 0, args, 0, 0));
    show(() -> ((java.util.function.Consumer<String>) String::length).accept(null));
  }
}
