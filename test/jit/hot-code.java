// What is compiled while the program runs behaves as it did when it was interpreted, whenever the switch comes.
// RUN: rm -rf %t && %javac -d %t %s && %java -cp %t Main > %t/expected
// RUN: %jaot -cp %t Main --interpret-all --jit -o %t/main
// RUN: %t/main | diff %t/expected -
// RUN: env JAOT_OPTIONS='-Xbatch -Xjit-threshold=1 -Xstats' %t/main 2> %t/log | diff %t/expected -
// RUN: FileCheck %s --check-prefix=STATS < %t/log
// RUN: env JAOT_OPTIONS='-Xbatch -Xjit-threshold=20 -verbose:jit -Xgc-stress=2000' %t/main 2> %t/log \
// RUN:   | diff %t/expected -
// RUN: FileCheck %s --implicit-check-not=failed < %t/log
// STATS: compiled at run time: {{[1-9][0-9]*}} quick in {{.*}}, {{[1-9][0-9]*}} optimized in {{.*}}, 0 failed

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;

class Main {
  static final int TURNS = 30_000;
  static final List<String> NAMES = new ArrayList<>();

  // CHECK: Main.liveValues(int) [optimized, loop at
  static String liveValues(int turns) {
    int i = 0;
    long l = -1;
    float f = 0.5f;
    double d = -0.25;
    String untouched = "kept", last = null;
    for (; i < turns; i++) {
      { long reused = l * 31; l = reused + i; }
      { String reused = i % 1000 == 0 ? "at " + i : last; last = reused; }
      f += 1;
      d -= f;
    }
    return i + " " + l + " " + f + " " + d + " " + untouched + " " + last;
  }

  // The operand stack holds a string and a long while the loop runs.
  static String onTheStack(int turns) {
    return describe("sum", 1L << 40, switch (turns) {
      default -> {
        int sum = 0;
        for (int i = 0; i < turns; i++) sum += i;
        yield sum;
      }
    });
  }

  static String describe(String name, long wide, int value) { return name + " " + wide + " " + value; }

  static synchronized byte returnsFromLoop() {
    for (int i = 0; ; i++)
      if (i == TURNS + 200) return (byte) i;
  }

  static synchronized void throwsFromLoop(int[] array) {
    for (int i = 0; ; i++) array[i / TURNS] += i;
  }

  static int catchesInAndAround() {
    int caught = 0, i = TURNS;
    try {
      for (; ; i--) {
        try {
          if (i % 5000 == 1) throw new IllegalStateException();
          caught += 0 / i;
        } catch (IllegalStateException e) {
          caught++;
        }
      }
    } catch (ArithmeticException e) {
      return caught * 10 + i;
    }
  }

  static class Late {
    static { System.out.println("Late is initialized"); }
    static int count;
  }

  // The loop is compiled before its second half has ever run, and again after.
  // CHECK-COUNT-2: Main.changesItsMind() [optimized, loop at
  static int changesItsMind() {
    for (int i = 0; i < 2 * TURNS; i++) {
      if (i == TURNS - 1) System.out.println("half way");
      if (i >= TURNS) Late.count++;
    }
    return Late.count;
  }

  interface Shape { int area(); }
  record Square(int side) implements Shape { public int area() { return side * side; } }
  record Strip(int length) implements Shape { public int area() { return 10 / length; } }

  static int areaOf(Shape shape) { return shape.area(); }

  static int guessesWrong() {
    int sum = 0;
    for (int i = 0; i < TURNS; i++) sum += areaOf(new Square(i));
    for (int i = TURNS; ; i--) sum += areaOf(new Strip(i));
  }

  // The code has the address of the list, and stores it in objects old and new.
  static Object holder;
  static int usesConstantObject() {
    for (int i = 0; i < TURNS; i++) {
      if (i % 10_000 == 0) System.gc();
      synchronized (NAMES) { holder = NAMES; }
      NAMES.add("name" + i % 7);
    }
    return holder.hashCode();
  }

  static int twice(int x) { return 2 * x; }

  // CHECK: java.lang.invoke.LambdaForm$MH
  static int callsHandles() throws Throwable {
    MethodHandle twice = MethodHandles.lookup().findStatic(Main.class, "twice", MethodType.methodType(int.class, int.class));
    MethodHandle sum = MethodHandles.lookup().findStatic(Integer.class, "sum", MethodType.methodType(int.class, int.class, int.class));
    MethodHandle chain = MethodHandles.insertArguments(MethodHandles.filterArguments(sum, 0, twice, twice), 0, 3);
    int total = 0;
    for (int i = 0; i < TURNS; i++) total += (int) chain.invokeExact(i);
    return total;
  }

  // CHECK: Main.recurse(int) [quick]
  // CHECK: Main.recurse(int) [optimized]
  static int recurse(int depth) { return recurse(depth + 1) + 1; }

  static volatile boolean isStopped;

  static void stopsForCollections() throws InterruptedException {
    Thread spinner = Thread.ofPlatform().start(() -> { while (!isStopped) {} });
    int[] turns = new int[1];
    Thread parker = Thread.ofVirtual().start(() -> {
      while (turns[0]++ < TURNS) if (turns[0] % 100 == 0) Thread.yield();
    });
    for (int i = 0; i < 5; i++) {
      Thread.sleep(10);
      System.gc();
    }
    isStopped = true;
    spinner.join();
    parker.join();
    System.out.println(turns[0]);
  }

  // The JDK's method is compiled before the class that it catches is loaded.
  @SuppressWarnings("removal")
  static String catchesUnloadedClass() {
    for (int i = 0; i < 100; i++) new javax.management.MBeanPermission("a#b[d:k=v]", "queryNames");
    try {
      return new javax.management.MBeanPermission("a#b[no domain]", "queryNames").toString();
    } catch (IllegalArgumentException e) {
      return e.getMessage();
    }
  }

  static void printFailure(Runnable action) {
    try {
      action.run();
    } catch (RuntimeException e) {
      System.out.println(e + " " + List.of(e.getStackTrace()));
    }
  }

  public static void main(String[] args) throws Throwable {
    System.out.println(liveValues(TURNS));
    System.out.println(onTheStack(TURNS));
    System.out.println(returnsFromLoop());
    printFailure(() -> throwsFromLoop(new int[2]));
    System.out.println(Thread.holdsLock(Main.class));
    System.out.println(catchesInAndAround());
    System.out.println(changesItsMind());
    printFailure(Main::guessesWrong);
    System.out.println(usesConstantObject());
    System.out.println(callsHandles());
    try {
      recurse(0);
    } catch (StackOverflowError e) {
      System.out.println(e.getStackTrace()[1]);
    }
    stopsForCollections();
    System.out.println(catchesUnloadedClass());
  }
}
