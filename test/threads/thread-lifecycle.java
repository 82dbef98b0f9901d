// Threads can be listed, inspected, interrupted and outlived, and the process ends when Java says.
// RUN: %compare %s
import java.lang.foreign.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.LockSupport;

class Main {
  static void sleepForever() {
    try {
      Thread.sleep(Long.MAX_VALUE);
    } catch (InterruptedException e) {
      System.out.println(e + ", flag " + Thread.currentThread().isInterrupted());
    }
  }

  static void inspect() throws Exception {
    ThreadGroup group = new ThreadGroup("sleepers");
    Thread sleeper = new Thread(group, Main::sleepForever, "sleeper");
    System.out.println(sleeper.getState() + " " + sleeper.getStackTrace().length);
    sleeper.start();
    while (sleeper.getState() != Thread.State.TIMED_WAITING) Thread.sleep(1);
    System.out.println(Arrays.toString(sleeper.getStackTrace()));
    System.out.println(Thread.getAllStackTraces().get(sleeper)[3] + " " + group.activeCount());
    sleeper.interrupt();
    sleeper.join();
    System.out.println(sleeper.getState() + " " + group.activeCount() + " " + Thread.getAllStackTraces().get(sleeper));
  }

  static void park() {
    LockSupport.unpark(Thread.currentThread());
    LockSupport.park();
    LockSupport.parkUntil(Long.MIN_VALUE);
    LockSupport.parkUntil(1);
    long deadline = System.currentTimeMillis() + 20;
    int wakeUps = 0;
    for (; System.currentTimeMillis() < deadline; wakeUps++) LockSupport.parkUntil(deadline);
    System.out.println("slept until the deadline " + (wakeUps < 5));
  }

  // The segment is large enough to be unmapped, so that a late read would fault.
  static void closeUnderReader() throws Exception {
    Arena arena = Arena.ofShared();
    MemorySegment segment = arena.allocate(40 << 20);
    CountDownLatch reading = new CountDownLatch(1);
    Thread reader = Thread.ofPlatform().start(() -> {
      reading.countDown();
      try {
        for (long sum = 0, offset = 0; sum == 0; offset = (offset + 64) % (1 << 20))
          sum += segment.get(ValueLayout.JAVA_BYTE, offset);
      } catch (IllegalStateException e) {
        System.out.println(e.getMessage());
      }
    });
    reading.await();
    Thread.sleep(20);
    arena.close();
    reader.join();
  }

  public static void main(String[] args) throws Exception {
    Thread main = Thread.currentThread();
    System.out.println(main + " in " + main.getThreadGroup().getParent());
    inspect();
    park();
    System.out.println("forked " + ForkJoinTask.adapt(() -> 42).fork().join());
    closeUnderReader();

    Thread.ofPlatform().daemon().start(Main::sleepForever);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook: main " + main.getState())));
    Thread.ofPlatform().start(() -> {
      while (main.isAlive()) Thread.yield();
      System.out.println("outlived main");
    });
  }
}
