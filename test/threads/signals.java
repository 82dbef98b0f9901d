// The first signal starts the dispatcher, whether the program is busy or asleep, and SIGQUIT dumps the threads.
// RUN: %compare %s -- asleep
// RUN: %t.compare/compiled busy | FileCheck %s --check-prefix=BUSY
// BUSY: dispatcher false
// BUSY-NEXT: handled
// RUN: not %t.compare/compiled dump | FileCheck %s --check-prefix=DUMP
// DUMP: "main" #3
// DUMP: "one" #{{[0-9]+}} daemon
// DUMP-NEXT: java.lang.Thread.State: BLOCKED (on object monitor)
// DUMP-NEXT: at Main.lambda$lockBoth$0(signals.java:
// DUMP: - waiting to lock <{{.*}}> (a [I)
// DUMP-NEXT: - locked <{{.*}}> (a java.lang.Object)
// DUMP: Found a Java-level deadlock:
// DUMP-NEXT: "one" waits for a monitor held by "two"
// DUMP-NEXT: "two" waits for a monitor held by "one"
import java.util.concurrent.CountDownLatch;
import sun.misc.Signal;

class Main {
  static volatile boolean handled;

  static Thread lockBoth(String name, Object first, Object second, CountDownLatch holding) {
    return Thread.ofPlatform().daemon().name(name).start(() -> {
      synchronized (first) {
        holding.countDown();
        while (holding.getCount() != 0) Thread.yield();
        synchronized (second) {
          throw new AssertionError("no deadlock");
        }
      }
    });
  }

  static void shell(String commands) throws Exception {
    new ProcessBuilder("/bin/sh", "-c", commands).start();
  }

  public static void main(String[] args) throws Exception {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook ran")));
    switch (args[0]) {
      case "busy" -> {
        Signal.handle(new Signal("USR1"), signal -> handled = true);
        System.out.println("dispatcher " + Thread.getAllStackTraces().keySet().toString().contains("Signal Dispatcher"));
        Signal.raise(new Signal("USR1"));
        while (!handled) {}
        System.out.println("handled");
      }
      case "asleep" -> {
        shell("sleep 0.1; kill -TERM $PPID");
        Thread.sleep(60_000);
      }
      case "dump" -> {
        Object left = new Object(), right = new int[0];
        CountDownLatch holding = new CountDownLatch(2);
        for (Thread thread : new Thread[] {lockBoth("one", left, right, holding), lockBoth("two", right, left, holding)})
          while (thread.getState() != Thread.State.BLOCKED) Thread.sleep(1);
        shell("kill -QUIT $PPID; sleep 0.2; kill -TERM $PPID");
        Thread.sleep(60_000);
      }
      default -> throw new IllegalArgumentException(args[0]);
    }
  }
}
