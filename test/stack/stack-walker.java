// StackWalker and Throwable show the frames that HotSpot shows, and hide those that it hides.
// RUN: %compare %s
import java.lang.StackWalker.Option;
import java.lang.invoke.*;
import java.util.*;
import java.util.function.Supplier;

class Main {
  static final StackWalker walker = StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE);

  static class Lazy extends Exception {
    Lazy() {
      this(0);
    }

    Lazy(int unused) {}

    @Override
    public Throwable fillInStackTrace() {
      return super.fillInStackTrace();
    }
  }

  static class Builder {
    final Throwable made = new Lazy();
  }

  static class Callee {
    static Class<?> caller() {
      return walker.getCallerClass();
    }
  }

  static <T> T at(int depth, Supplier<T> action) {
    return depth == 0 ? action.get() : at(depth - 1, action);
  }

  static String describe(StackWalker.StackFrame frame) {
    return frame + " " + frame.getDescriptor() + " @" + frame.getByteCodeIndex();
  }

  public static void main(String[] args) throws Throwable {
    new Builder().made.printStackTrace(System.out);
    System.out.println((Object) at(2000, () -> new Throwable().getStackTrace().length));
    System.out.println((Object) at(2000, () -> walker.<Long>walk(frames -> frames.count())));
    at(1, () -> walker.walk(frames -> frames.map(Main::describe).toList())).forEach(System.out::println);
    System.out.println((Object) at(0, () -> StackWalker.getInstance(Option.DROP_METHOD_INFO)
        .walk(frames -> frames.map(StackWalker.StackFrame::getClassName).toList())));
    System.out.println((Object) at(0, () -> StackWalker.getInstance(Set.of(Option.SHOW_HIDDEN_FRAMES, Option.RETAIN_CLASS_REFERENCE))
        .walk(frames -> frames.map(frame -> frame.getDeclaringClass().isHidden()).toList())));

    MethodHandle handle = MethodHandles.lookup().findStatic(Callee.class, "caller", MethodType.methodType(Class.class));
    System.out.println(Callee.caller() + ", " + handle.invoke() + ", " + Callee.class.getDeclaredMethod("caller").invoke(null));

    try {
      Objects.requireNonNull(null);
    } catch (NullPointerException e) {
      for (StackTraceElement frame : e.getStackTrace())
        System.out.println(frame.getClassLoaderName() + " " + frame.getModuleName() + " " + frame.getModuleVersion() + " " + frame);
    }
  }
}
