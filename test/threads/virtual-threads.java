// Virtual threads leave their carrier whenever they block, and come back with their frames intact.
// RUN: %compare %s --options='-Djdk.virtualThreadScheduler.parallelism=1 -Djdk.virtualThreadScheduler.maxPoolSize=1'
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

class Main {
  static final ScopedValue<String> label = ScopedValue.newInstance();
  static Object garbage;

  static void await(Thread thread, Thread.State state) throws InterruptedException {
    while (thread.getState() != state) Thread.sleep(1);
  }

  static void pass(CountDownLatch latch) {
    try {
      latch.await();
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  static void printOwnFrames(Thread thread) {
    for (StackTraceElement frame : thread.getStackTrace())
      if (frame.getClassName().equals("Main")) System.out.println("  " + frame);
  }

  // With one carrier, each of these can start only if the one before has unmounted.
  static void blockInMonitors() throws Exception {
    Object lock = new Object();
    CountDownLatch release = new CountDownLatch(1);
    Thread holder = Thread.startVirtualThread(() -> {
      synchronized (lock) {
        pass(release);
      }
    });
    await(holder, Thread.State.WAITING);
    Thread entering = Thread.startVirtualThread(() -> {
      synchronized (lock) {
        System.out.println("entered");
      }
    });
    await(entering, Thread.State.BLOCKED);
    printOwnFrames(holder);
    Thread.startVirtualThread(() -> {
      System.out.println("the carrier's next thread holds it: " + Thread.holdsLock(lock));
      release.countDown();
    });
    entering.join();
  }

  // Enough to have most stacks packed, with young and full collections while they are.
  static void crowd() throws Exception {
    int count = 6000;
    CountDownLatch arrived = new CountDownLatch(count), release = new CountDownLatch(1);
    AtomicLong sum = new AtomicLong();
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int id = i;
      threads.add(Thread.startVirtualThread(() -> ScopedValue.where(label, "#" + id).run(() -> {
        int[] mine = {id};
        synchronized (mine) {
          arrived.countDown();
          pass(release);
          sum.addAndGet(mine[0] + label.get().hashCode());
        }
      })));
    }
    arrived.await();
    for (int i = 0; i < 20_000; i++) garbage = new long[1000];
    System.gc();
    printOwnFrames(threads.getFirst());
    release.countDown();
    for (Thread thread : threads) thread.join();
    System.out.println("crowd " + sum);
  }

  static class SlowToInitialize {
    static final Thread initializer = Thread.currentThread();

    static {
      LockSupport.parkNanos(20_000_000);
    }
  }

  // The second would take the only carrier and wait for ever, if the first could unmount.
  static void initializeClass() throws Exception {
    Runnable use = () -> System.out.println("initialized on a virtual thread " + SlowToInitialize.initializer.isVirtual());
    Thread first = Thread.startVirtualThread(use), second = Thread.startVirtualThread(use);
    first.join();
    second.join();
  }

  static volatile boolean isSpinning, stop;

  static void spin() {
    isSpinning = true;
    while (!stop) {}
  }

  static void mountedTrace() throws Exception {
    Thread spinner = Thread.startVirtualThread(Main::spin);
    while (!isSpinning) Thread.sleep(1);
    System.out.println(Arrays.stream(spinner.getStackTrace()).map(StackTraceElement::getMethodName).toList());
    stop = true;
    spinner.join();
  }

  public static void main(String[] args) throws Exception {
    blockInMonitors();
    crowd();
    initializeClass();
    mountedTrace();
    Thread.startVirtualThread(() -> new Throwable("ends with the thread").printStackTrace(System.out)).join();
  }
}
