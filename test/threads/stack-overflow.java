// StackOverflowError can be caught again and again on every kind of stack, and leaves locks usable.
// RUN: %compare %s
// The main thread gets a stack of its own when the process's is too small for -Xss.
// RUN: env JAOT_OPTIONS=-Xss64m %t.compare/interpreted 400000 | FileCheck %s
// CHECK: 400000
import java.util.concurrent.locks.ReentrantLock;

class Main {
  static final Object monitor = new Object();

  static int forever(int depth) {
    return forever(depth + 1) + 1;
  }

  static void inMonitor() {
    synchronized (monitor) {
      inMonitor();
    }
  }

  // Tries the lock with every amount of stack left, from none upwards. @ReservedStackAccess keeps it from being
  // taken with no owner recorded.
  static void lockAtTheBrink(ReentrantLock[] locks, int[] used) {
    try {
      lockAtTheBrink(locks, used);
    } catch (StackOverflowError e) {
      // The way back up is the test.
    }
    if (used[0] < locks.length) locks[used[0]++].lock();
  }

  static int finite(int depth) {
    return depth == 0 ? 0 : finite(depth - 1) + 1;
  }

  static void overflow() {
    int caught = 0;
    StackTraceElement[] trace = null;
    for (int i = 0; i < 6; i++)
      try {
        if (i % 2 == 0) inMonitor();
        else forever(0);
      } catch (StackOverflowError e) {
        caught++;
        trace = e.getStackTrace();
      }

    ReentrantLock[] locks = new ReentrantLock[100];
    for (int i = 0; i < locks.length; i++) locks[i] = new ReentrantLock();
    lockAtTheBrink(locks, new int[1]);
    int broken = 0;
    for (ReentrantLock lock : locks) if (lock.isLocked() && !lock.isHeldByCurrentThread()) broken++;

    System.out.println(Thread.currentThread().getName() + ": caught " + caught + ", " + trace.length + " frames of "
        + trace[0].getMethodName() + ", held " + Thread.holdsLock(monitor) + ", broken locks " + broken);
  }

  public static void main(String[] args) throws Exception {
    ReentrantLock linked = new ReentrantLock();
    linked.lock();
    overflow();
    Thread.ofPlatform().name("small").stackSize(256 << 10).start(Main::overflow).join();
    Thread.ofVirtual().name("virtual").start(Main::overflow).join();
    Thread.ofPlatform().stackSize(64 << 20).start(() -> System.out.println(finite(300_000))).join();
    if (args.length > 0) System.out.println(finite(Integer.parseInt(args[0])));
  }
}
