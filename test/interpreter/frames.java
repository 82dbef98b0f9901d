// Interpreter frames keep no garbage alive, recurse deep, release their monitors as they unwind, stop for the
// collector in loops of every shape, and are counted by -Xstats.
// RUN: rm -rf %t && %javac -d %t %s && %jaot -cp %t Main --interpret-all -o %t/main
// RUN: env JAOT_OPTIONS=-Xstats %t/main 2> %t/statistics | FileCheck %s
// RUN: FileCheck %s --check-prefix=STATISTICS < %t/statistics
import java.lang.ref.WeakReference;

class Main {
  static volatile boolean stop;
  static int depth;

  static boolean collected(WeakReference<?> reference) {
    System.gc();
    return reference.refersTo(null);
  }

  static synchronized void recurse() {
    depth++;
    recurse();
  }

  static int counted(int rounds) {
    int sum = 0;
    for (int i = 0; i < rounds; i++)
      sum += i;
    return sum;
  }

  static void collectDuring(Runnable loop) throws InterruptedException {
    stop = false;
    Thread thread = new Thread(loop);
    thread.start();
    Thread.sleep(20);
    System.gc();
    stop = true;
    thread.join();
  }

  public static void main(String[] args) throws Exception {
    WeakReference<?> reference = new WeakReference<>(new int[100]);
    System.out.println("collected " + collected(reference)); // CHECK: collected true

    try {
      recurse();
    } catch (StackOverflowError e) {
      System.out.println("deep " + (depth > 8000));                 // CHECK: deep true
      System.out.println("locked " + Thread.holdsLock(Main.class)); // CHECK: locked false
    }

    collectDuring(() -> { while (!stop) continue; });
    collectDuring(() -> { do {} while (!stop); });
    System.out.println("loops stopped"); // CHECK: loops stopped

    for (int i = 0; i < 3; i++)
      counted(1000);
    // STATISTICS: calls back edges origin method
    // STATISTICS: {{^ *}}3 3000 program int Main.counted(int)
  }
}
