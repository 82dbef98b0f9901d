// Monitors exclude, nest, and hand over without losing a wake-up, among platform and virtual threads alike.
// RUN: %compare %s
// RUN: env JAOT_OPTIONS='-Xgc-stress=200 -Xverify-heap' %t.compare/compiled | FileCheck %s
// CHECK: count 40000, same hash true
// CHECK: turns 1200
import java.util.*;

class Main {
  static final Object outer = new Object(), inner = new Object();
  static long count;

  interface Blocking {
    void run() throws Exception;
  }

  static Thread start(boolean virtual, Blocking body) {
    return (virtual ? Thread.ofVirtual() : Thread.ofPlatform())
        .start(() -> {
          try {
            body.run();
          } catch (Exception e) {
            System.out.println(e);
          }
        });
  }

  static void await(Thread thread, Thread.State state) throws InterruptedException {
    while (thread.getState() != state) Thread.sleep(1);
  }

  static void joinAll(List<Thread> threads) throws InterruptedException {
    for (Thread thread : threads) thread.join();
  }

  static int interleave(int depth) {
    synchronized (depth % 2 == 0 ? outer : inner) {
      int below = depth == 0 ? 0 : interleave(depth - 1);
      return below + (Thread.holdsLock(outer) ? 1 : 0) + (Thread.holdsLock(inner) ? 1 : 0);
    }
  }

  static void exclusion() throws Exception {
    int hash = outer.hashCode();
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < 8; i++)
      threads.add(start(i % 2 == 0, () -> {
        for (int round = 0; round < 5000; round++)
          synchronized (outer) {
            long seen = count;
            if (round % 500 == 0) Thread.yield();
            if (round == 2500) System.gc();
            count = seen + 1;
          }
      }));
    joinAll(threads);
    System.out.println("count " + count + ", same hash " + (hash == outer.hashCode()));
  }

  // Timeouts race with notifications, and every turn must still be taken.
  static void turns() throws Exception {
    int players = 6;
    int[] turn = {0};
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < players; i++) {
      int id = i;
      threads.add(start(id % 2 == 0, () -> {
        for (int round = 0; round < 200; round++)
          synchronized (turn) {
            while (turn[0] % players != id) turn.wait(id < 2 ? 1 : 0);
            turn[0]++;
            turn.notifyAll();
          }
      }));
    }
    joinAll(threads);
    System.out.println("turns " + turn[0]);
  }

  static void states(boolean virtual) throws Exception {
    Object lock = new Object();
    Thread waiter;
    synchronized (lock) {
      waiter = start(virtual, () -> {
        synchronized (lock) {
          synchronized (lock) {
            lock.wait();
          }
          System.out.println("notified first, so the interrupt stays: " + Thread.interrupted());
          try {
            lock.wait(Long.MAX_VALUE);
          } finally {
            System.out.println("held " + Thread.holdsLock(lock) + ", flag " + Thread.interrupted());
          }
        }
      });
      await(waiter, Thread.State.BLOCKED);
    }
    await(waiter, Thread.State.WAITING);
    System.gc();
    synchronized (lock) {
      lock.notify();
      await(waiter, Thread.State.BLOCKED);
      waiter.interrupt();
    }
    await(waiter, Thread.State.TIMED_WAITING);
    waiter.interrupt();
    waiter.join();
  }

  public static void main(String[] args) throws Exception {
    System.out.println("interleaved " + interleave(300) + " " + Thread.holdsLock(outer));
    exclusion();
    turns();
    states(false);
    states(true);
    start(false, outer::notify).join();
    start(true, outer::wait).join();
  }
}
