// An initializer runs at build time only if nobody could tell.
// RUN: %compare --options=-ea %s
// RUN: %jaot -cp %t.compare/classes Main -verbose:init -O0 -o %t.exe 2>&1 | FileCheck %s
// CHECK-DAG: [initialized ahead] Main$Colour
// CHECK-DAG: [initialized ahead] Main$Table
// CHECK-DAG: [initialized ahead] Main$Handles
// CHECK-DAG: [left for run time] Main$Drops: leaves an object that should be able to die
// CHECK-DAG: [left for run time] Main$Weak: makes a java.lang.ref.WeakReference
// CHECK-DAG: [left for run time] Main$Loops: takes too long
// CHECK-DAG: [left for run time] Main$ReadsArray: reads Main$Table.SQUARES
// CHECK-DAG: [left for run time] Main$UsesHandle: uses a handle of a static field of Main
// CHECK-DAG: [left for run time] Main$WritesField: reads Main.counter
import java.lang.invoke.*;
import java.lang.ref.WeakReference;
import java.util.*;
import java.util.regex.Pattern;

class Main {
  static int counter;
  static final List<String> log = new ArrayList<>();

  enum Colour { RED, GREEN { @Override public String toString() { return "green"; } } }

  static class UsesHandle {
    static {
      try {
        MethodHandles.lookup().findStaticVarHandle(Main.class, "counter", int.class).set(9);
      } catch (ReflectiveOperationException failure) {
        throw new IllegalStateException(failure);
      }
    }
  }

  static class Table {
    static final int[] SQUARES = new int[10];
    static final Map<Colour, String> NAMES = new EnumMap<>(Colour.class);
    static final Pattern WORD = Pattern.compile("\\p{L}+");
    static final Comparator<String> ORDER = Comparator.comparing(s -> s.length() + s);
    static {
      for (int i = 0; i < SQUARES.length; i++)
        SQUARES[i] = i * i;
      for (Colour colour : Colour.values())
        NAMES.put(colour, "is " + colour);
    }
  }

  static class Handles {
    int value;
    static int shared;
    static long add(long a, int b) { return a + b; }
    static final VarHandle VALUE, SHARED;
    static final MethodHandle PLUS_THREE;
    static {
      try {
        VALUE = MethodHandles.lookup().findVarHandle(Handles.class, "value", int.class);
        SHARED = MethodHandles.lookup().findStaticVarHandle(Handles.class, "shared", int.class);
        MethodType type = MethodType.methodType(long.class, long.class, int.class);
        MethodHandle add = MethodHandles.lookup().findStatic(Handles.class, "add", type);
        PLUS_THREE = MethodHandles.filterReturnValue(MethodHandles.insertArguments(add, 1, 3),
            MethodHandles.lookup().findStatic(Long.class, "reverse", type.dropParameterTypes(1, 2)));
      } catch (ReflectiveOperationException e) {
        throw new AssertionError(e);
      }
    }
  }

  static class ReadsByHandle { static final int SEEN = (int) Handles.SHARED.get(); }
  static class ReadsField { static final int SEEN = counter; }
  static class WritesField { static final int SEEN = ++counter; }
  static class ReadsArray { static final int SEEN = Table.SQUARES[3]; }
  static class WritesList { static { log.add("WritesList"); } }
  static class Prints { static { System.out.println("Prints"); } }
  static class Inherits extends Prints { static final int[] SEEN = {1}; }
  static class ReadsProperty { static final String SEEN = System.getProperty("set.by.main"); }
  static class ReadsLocale { static final String SEEN = "I".toLowerCase(); }
  static class ReadsThread { static final String SEEN = Thread.currentThread().getName(); }
  static class ReadsStack { static final String SEEN = new Throwable().getStackTrace()[1].getMethodName(); }
  static class Throws { static final int SEEN = 1 / Integer.parseInt("0"); }
  static class Loops { static { for (int i = 0; i >= 0; i |= 1) {} } }
  static class Weak { static final WeakReference<Object> SEEN = new WeakReference<>(new Object()); }
  static class Drops { static Object held = new Object(); }

  static class Reflects {
    static final int SEEN;
    static {
      try {
        SEEN = Main.class.getDeclaredField("counter").getInt(null);
      } catch (ReflectiveOperationException e) {
        throw new AssertionError(e);
      }
    }
  }

  static class Swallows {
    static boolean failed;
    static {
      try {
        System.nanoTime();
      } catch (Throwable e) {
        failed = true;
      }
    }
  }

  static class Asserts {
    static boolean enabled;
    static { assert enabled = true; }
  }

  static class First { static final Integer SEEN = Second.SEEN; }
  static class Second {
    static { First.class.getName(); Third.touch(); }
    static final Integer SEEN = 2;
  }
  static class Third {
    static final Integer SEEN = First.SEEN;
    static void touch() {}
  }

  public static void main(String[] args) throws Throwable {
    System.out.println(Table.NAMES + " " + Table.WORD.matcher("été").matches() + Table.ORDER.compare("b", "aa"));
    System.out.println((int) Handles.VALUE.getAndAdd(new Handles(), 2));

    Handles.shared = 4;
    System.out.println((long) Handles.PLUS_THREE.invokeExact(1L) + " " + ReadsByHandle.SEEN);

    counter = 5;
    Table.SQUARES[3] = -1;
    log.add("main");
    System.setProperty("set.by.main", "yes");
    Locale.setDefault(Locale.of("tr"));
    Thread.currentThread().setName("renamed");
    System.out.println(ReadsField.SEEN + " " + WritesField.SEEN + " " + ReadsArray.SEEN + " " + Reflects.SEEN);
    new WritesList();
    System.out.println(log + " " + Inherits.SEEN[0] + " " + ReadsProperty.SEEN + " " + ReadsLocale.SEEN);
    System.out.println(ReadsThread.SEEN + " " + ReadsStack.SEEN + " " + Swallows.failed + " " + Asserts.enabled);
    System.out.println(Third.SEEN + " " + First.SEEN + " " + Second.SEEN);
    try {
      System.out.println(Throws.SEEN);
    } catch (ExceptionInInitializerError e) {
      System.out.println(e.getCause());
    }
  }
}
