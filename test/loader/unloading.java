// Throwaway classes leave memory flat, and a class stays for as long as anything can still reach it.
// RUN: %compare %s %S/Inputs/Made.java --engine=compiled --no-stress -- 10000
import static java.lang.classfile.ClassFile.*;
import static java.lang.constant.ConstantDescs.*;

import java.lang.constant.*;
import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.nio.file.*;
import java.util.function.IntSupplier;

class Main {
  static byte[] supplier(String name) {
    return new Made().add(name, "java.lang.Object", c -> c.withInterfaceSymbols(ClassDesc.of(IntSupplier.class.getName()))
        .withField("count", CD_int, ACC_STATIC)
        .withMethodBody("getAsInt", MethodTypeDesc.of(CD_int), ACC_PUBLIC,
            b -> b.getstatic(ClassDesc.of(name), "count", CD_int).iconst_1().iadd().dup()
                .putstatic(ClassDesc.of(name), "count", CD_int).ireturn())).classes.get(name);
  }

  static final byte[] BYTES = supplier("Throwaway");

  static IntSupplier instanceOf(Class<?> type) throws Exception {
    return (IntSupplier) type.getConstructor().newInstance();
  }

  static Class<?> inOwnLoader() {
    return new Made().define("Throwaway", BYTES);
  }

  static Class<?> hidden(MethodHandles.Lookup.ClassOption... options) throws Exception {
    return MethodHandles.lookup().defineHiddenClass(BYTES, true, options).lookupClass();
  }

  static long residentKilobytes() throws Exception {
    return Long.parseLong(Files.readString(Path.of("/proc/self/statm")).split(" ")[1]) * 4;
  }

  static int churn(int count) throws Exception {
    int sum = 0;
    for (int index = 0; index < count; index++)
      sum += instanceOf(index % 2 == 0 ? inOwnLoader() : hidden()).getAsInt();
    return sum;
  }

  static void report(String label, Made.Action make) throws Throwable {
    var reference = new WeakReference<>(make.run());
    churn(100);
    for (int attempt = 0; attempt < 3; attempt++)
      System.gc();
    System.out.println(label + (reference.refersTo(null) ? " unloads" : " stays"));
  }

  static Object kept;

  public static void main(String[] args) throws Throwable {
    report("a dead loader's class", Main::inOwnLoader);
    report("a weak hidden class", () -> hidden());
    report("a strong hidden class", () -> hidden(MethodHandles.Lookup.ClassOption.STRONG));
    report("an instance's class", () -> (kept = instanceOf(inOwnLoader())).getClass());
    System.out.println(((IntSupplier) kept).getAsInt());
    report("an array's element class", () -> (kept = Array.newInstance(hidden(), 0, 0)).getClass().componentType().componentType());
    report("a live class's array class", () -> ((Class<?>) (kept = hidden())).arrayType());
    report("a class that a live loader initiated", () -> Class.forName("Throwaway", false, (ClassLoader) (kept = new ClassLoader() {
      @Override
      protected Class<?> findClass(String name) { return inOwnLoader(); }
    })));

    int count = Integer.parseInt(args[0]);
    System.out.println(churn(count));
    long before = residentKilobytes();
    System.out.println(churn(3 * count));
    // Each class that stayed would take more than two kilobytes. HotSpot lets its heap grow.
    boolean isJaot = !System.getProperty("java.vm.name").contains("Server VM");
    System.out.println(isJaot && residentKilobytes() - before > count ? "grows" : "flat");
  }
}
