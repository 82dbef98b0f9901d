// Handles, constant or made at run time, work as in java, and none of their lambda forms is interpreted.
// REQUIRES: compiled-jdk
// RUN: rm -rf %t && %javac -d %t %s && %java -cp %t Main > %t/expected
// RUN: %jaot -cp %t Main -o %t/main && env JAOT_OPTIONS=-Xstats %t/main 2> %t/stats | diff %t/expected -
// RUN: FileCheck %s --check-prefix=STATS --implicit-check-not=LambdaForm < %t/stats
// STATS: interpreted
//
// A constant handle costs what a direct access does.
// RUN: %jaot -cp %t Main --emit=llvm --dump-after=java -o - | FileCheck %s
// CHECK-LABEL: define {{.*}}Main.constants(
// CHECK-NOT: {{jaot\.(call|select|execute)\.|java.lang.invoke}}
// CHECK: {{^}}}
import static java.lang.invoke.MethodHandles.*;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.*;
import java.lang.reflect.Method;
import java.util.*;

class Main {
  static class Meter {
    long total;
    static int made;

    Meter(long total) { this.total = total; }
    long add(long amount) { return total += amount; }
    double scaled(double factor, int offset) { return total * factor + offset; }
  }

  static class Late {
    static { System.out.println("Late is initialized"); }
    static int count = 40;
    static int next(int step) { return count += step; }
  }

  static boolean isEven(long value) { return value % 2 == 0; }
  static long half(long value) { return value / 2; }
  static long mix(long value, int factor) { return value * factor + 1; }

  static final MethodHandle ADD, NEW, STEP, NEXT;
  static final VarHandle TOTAL, MADE, COUNT;
  static {
    try {
      Lookup lookup = lookup();
      ADD = lookup.findVirtual(Meter.class, "add", methodType(long.class, long.class));
      NEW = lookup.findConstructor(Meter.class, methodType(void.class, long.class));
      STEP = guardWithTest(lookup.findStatic(Main.class, "isEven", methodType(boolean.class, long.class)),
          lookup.findStatic(Main.class, "half", methodType(long.class, long.class)),
          insertArguments(lookup.findStatic(Main.class, "mix", methodType(long.class, long.class, int.class)), 1, 3));
      NEXT = lookup.findStatic(Late.class, "next", methodType(int.class, int.class));
      TOTAL = lookup.findVarHandle(Meter.class, "total", long.class);
      MADE = lookup.findStaticVarHandle(Meter.class, "made", int.class);
      COUNT = lookup.findStaticVarHandle(Late.class, "count", int.class);
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException(failure);
    }
  }

  static long constants(int start) throws Throwable {
    Meter meter = (Meter) NEW.invoke(start);
    long sum = (long) ADD.invoke(meter, start) + (long) (double) ADD.invoke(meter, (short) start);
    TOTAL.getAndAdd(meter, start);
    MADE.getAndAdd(1);
    return sum + (long) STEP.invokeExact(meter.total) + (int) NEXT.invokeExact(start) + (long) COUNT.get();
  }

  static MethodHandle find(String name, MethodType type) throws ReflectiveOperationException {
    return lookup().findStatic(Main.class, name, type);
  }

  static void madeAtRunTime(int start) throws Throwable {
    MethodHandle mix = insertArguments(find("mix", methodType(long.class, long.class, int.class)), 1, start);
    MethodHandle chain = filterReturnValue(mix, find("half", methodType(long.class, long.class)));
    var site = new MutableCallSite(chain);
    MethodHandle dynamic = site.dynamicInvoker();
    long sum = 0;
    for (int round = 0; round < 300; round++) {
      sum += (long) dynamic.invokeExact(sum & 255) + (long) chain.invoke(round);
      site.setTarget(round % 2 == 0 ? mix : chain);
    }
    System.out.println(sum);

    var meter = new Meter(start);
    Method[] methods = Meter.class.getDeclaredMethods();
    Arrays.sort(methods, Comparator.comparing(Method::getName));
    for (Method method : methods) {
      MethodHandle bound = lookup().unreflect(method).bindTo(meter);
      System.out.println(method.getParameterCount() == 1 ? bound.invoke(7L) : bound.invoke(0.5, 2));
    }
  }

  public static void main(String[] args) throws Throwable {
    System.out.println("main begins");
    System.out.println(constants(args.length + 5) + " " + constants(args.length + 6) + " " + Meter.made);
    madeAtRunTime(args.length + 3);
  }
}
