// The JDK's internal continuations: nesting, pinning, exceptions, and the collection of unfinished ones.
// DEFINE: %{export} = --add-exports=java.base/jdk.internal.vm=ALL-UNNAMED
// RUN: %compare %s --options=%{export} --javac-flags=%{export} --run-options=-Xverify-heap
import java.lang.ref.WeakReference;
import java.util.*;
import jdk.internal.vm.Continuation;
import jdk.internal.vm.ContinuationScope;

class Main {
  static final ContinuationScope outerScope = new ContinuationScope("outer");
  static final ContinuationScope innerScope = new ContinuationScope("inner");

  static void drive(String name, Continuation continuation) {
    try {
      while (!continuation.isDone()) {
        continuation.run();
        System.out.println(name + " is back, done " + continuation.isDone());
      }
    } catch (IllegalStateException e) {
      System.out.println(name + " threw " + e.getMessage());
    }
  }

  static void nested() {
    drive("inner", new Continuation(innerScope, () -> {
      Continuation.yield(innerScope);
      Continuation.yield(outerScope);
      for (StackTraceElement frame : new Throwable().getStackTrace())
        if (frame.getClassName().equals("Main")) System.out.println("  " + frame);
    }));
  }

  static void inCriticalSection() {
    Continuation.pin();
    try {
      Continuation.yield(outerScope);
    } finally {
      Continuation.unpin();
    }
  }

  // Each continuation's frames hold the only reference to the one before it.
  static Continuation chain(int length, List<WeakReference<Object>> locals) {
    Continuation[] last = {null};
    for (int i = 0; i < length; i++) {
      Continuation next = new Continuation(outerScope, () -> {
        Continuation previous = last[0];
        int[] local = {locals.size()};
        locals.add(new WeakReference<>(local));
        Continuation.yield(outerScope);
        if (previous != null) previous.run();
        total += local[0];
      });
      next.run();
      last[0] = next;
    }
    Continuation head = last[0];
    last[0] = null;
    return head;
  }

  static long total;

  static long survivors(List<WeakReference<Object>> locals) {
    System.gc();
    System.gc();
    return locals.stream().filter(local -> local.get() != null).count();
  }

  public static void main(String[] args) throws Exception {
    drive("outer", new Continuation(outerScope, Main::nested));
    drive("critical", new Continuation(outerScope, Main::inCriticalSection));

    List<WeakReference<Object>> kept = new ArrayList<>(), dropped = new ArrayList<>();
    Continuation head = chain(50, kept);
    // In a thread that ends, so that no stale word on a stack keeps them.
    Thread dropper = Thread.ofPlatform().start(() -> {
      for (int i = 0; i < 1000; i++) chain(1, dropped);
    });
    dropper.join();
    System.out.println("kept " + survivors(kept) + ", dropped are freed " + (survivors(dropped) < 10));
    head.run();
    System.out.println("total " + total);
  }
}
