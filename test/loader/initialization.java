// The order of initialization, its failures, and threads that meet in it (JVMS 5.5).
// RUN: %compare %s
import java.util.concurrent.CountDownLatch;

class Main {
  static int note(String name) {
    System.out.println("initializing " + name);
    return 1;
  }

  interface Plain { int NOTE = note("Plain"); }
  interface Top { int NOTE = note("Top"); default void top() {} }
  interface Middle extends Top, Plain { int NOTE = note("Middle"); }
  interface Side { int NOTE = note("Side"); private void side() {} }
  static class Base { static int inherited = note("Base"); }
  static class Quiet extends Base implements Middle, Side {}
  static class Derived extends Quiet { static final int CONSTANT = 7, NOTE = note("Derived"); }

  static class First { static int value = Second.value + 1; }
  static class Second { static int value = First.value + 10; }

  static class Fails { static int value = Integer.parseInt("x"); }
  static class FailsBelow extends Fails {}
  static class Errs {
    static {
      if (true)
        throw new AssertionError("unwrapped");
    }
  }

  static final CountDownLatch entered = new CountDownLatch(1), release = new CountDownLatch(1);

  static class Slow {
    static int value;

    static {
      entered.countDown();
      try {
        release.await();
      } catch (InterruptedException e) {
        throw new AssertionError(e);
      }
      value = 42;
    }
  }

  static void attempt(Runnable action) {
    try {
      action.run();
    } catch (Error e) {
      System.out.println(e + " <- " + e.getCause());
    }
  }

  public static void main(String[] args) throws Exception {
    System.out.println(Derived.CONSTANT + " " + Derived[].class + " " + Derived.inherited);
    new Derived();
    System.out.println(First.value + " " + Second.value);
    for (int round = 0; round < 2; round++) {
      attempt(FailsBelow::new);
      attempt(Fails::new);
      attempt(Errs::new);
    }

    // To wait for another thread's initializer is not interruptible, and does not take the class's monitor.
    Thread initializer = Thread.ofVirtual().start(Slow::new);
    entered.await();
    Thread waiter = Thread.ofPlatform().start(() -> System.out.println(Slow.value + " " + Thread.interrupted()));
    waiter.interrupt();
    synchronized (Slow.class) {
      release.countDown();
      waiter.join();
      initializer.join();
    }
  }
}
