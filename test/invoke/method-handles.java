// Look-ups of each kind of member, what they reveal, how they fail, and calls through the resulting handles.
// RUN: %compare %s
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.*;
import java.util.*;

class Main {
  interface Named {
    default String name() { return "default"; }
    String title();
    static String kind() { return "static"; }
    private String secret() { return "private"; }
  }
  abstract static class Base implements Named {
    static long counter = 1L << 40;
    byte small = -3;
    final String fixed() { return "final"; }
    String plain() { return "base"; }
  }
  static class Derived extends Base {
    public String title() { return "title"; }
    @Override String plain() { return "derived"; }
    @Override public String toString() { return "a Derived"; }
  }
  static class Lazy {
    static int value = 5;
    static { System.out.println("Lazy initialized"); }
    static int twice() { return 2 * value; }
  }

  interface Action { Object run() throws Throwable; }
  interface Finder { MethodHandle find() throws Throwable; }

  static final MethodHandles.Lookup lookup = MethodHandles.lookup();
  static final MethodType text = methodType(String.class);

  static void show(Action action) {
    try {
      System.out.println(action.run());
    } catch (Throwable e) {
      System.out.println(e + (e.getCause() == null ? "" : " from " + e.getCause()));
    }
  }

  static void call(Finder finder, Object... arguments) {
    show(() -> {
      MethodHandle handle = finder.find();
      return lookup.revealDirect(handle) + " gives " + handle.invokeWithArguments(arguments);
    });
  }

  static String mix(byte b, long j, float f, double d, char c, Object l, boolean z) { return List.of(b, j, f, d, c, l, z).toString(); }

  public static void main(String[] args) throws Throwable {
    Derived derived = new Derived();
    for (Class<?> owner : List.of(Named.class, Base.class, Derived.class))
      for (String name : List.of("name", "title", "secret", "fixed", "plain", "toString", "kind")) {
        call(() -> lookup.findVirtual(owner, name, text), derived);
        call(() -> lookup.findVirtual(owner, name, text), (Object) null);
      }
    call(() -> lookup.findStatic(Named.class, "kind", text));
    call(() -> lookup.findStatic(Base.class, "plain", text));
    call(() -> lookup.findConstructor(Derived.class, methodType(void.class)));
    call(() -> lookup.findConstructor(Base.class, methodType(void.class)));
    call(() -> lookup.findConstructor(Derived.class, methodType(void.class, int.class)));
    call(() -> lookup.findGetter(Derived.class, "small", byte.class), derived);
    call(() -> lookup.findGetter(Derived.class, "small", int.class), derived);
    call(() -> lookup.findStaticSetter(Derived.class, "counter", long.class), 9L);
    call(() -> lookup.unreflectGetter(Base.class.getDeclaredField("counter")));
    call(() -> lookup.unreflect(Named.class.getMethod("title")), derived);
    call(() -> lookup.findVirtual(String.class, "isLatin1", methodType(boolean.class)), "");
    call(() -> lookup.findVirtual(int.class, "toString", text), 1);
    show(() -> lookup.findVirtual(int[].class, "clone", methodType(Object.class)).invoke(new int[3]).getClass());
    show(() -> lookup.findStatic(MethodHandles.class, "lookup", methodType(MethodHandles.Lookup.class)).invoke().getClass());

    MethodHandle twice = lookup.findStatic(Lazy.class, "twice", methodType(int.class));
    System.out.println("found, and not yet initialized");
    show(() -> (int) twice.invokeExact());
    show(() -> (int) ((MethodHandle) null).invokeExact());
    show(() -> MethodHandle.class.getMethod("invokeExact", Object[].class).invoke(twice, (Object) new Object[0]));

    MethodHandle mix = lookup.findStatic(Main.class, "mix", methodType(String.class, byte.class, long.class, float.class,
                                                                      double.class, char.class, Object.class, boolean.class));
    show(() -> (String) mix.invokeExact((byte) -1, 1L << 50, 0.5f, -2.25, 'c', (Object) "l", true));
    show(() -> (String) MethodHandles.exactInvoker(mix.type()).invokeExact(mix, (byte) 1, 2L, 3f, 4.0, '5', (Object) 6, false));
    show(() -> MethodHandles.spreadInvoker(mix.type(), 2).invoke(mix, (byte) 1, 2, new Object[] {3, 4, '5', 6, true}));
    show(() -> MethodHandles.insertArguments(mix, 1, 2L, 3f, 4.0).invoke((byte) 1, 'x', derived, true));
    MethodHandle parse = lookup.findStatic(Integer.class, "parseInt", methodType(int.class, String.class));
    show(() -> MethodHandles.catchException(parse, NumberFormatException.class,
                                            MethodHandles.dropArguments(twice, 0, Exception.class)).invoke("x"));

    VarHandle small = lookup.findVarHandle(Base.class, "small", byte.class);
    VarHandle counter = lookup.findStaticVarHandle(Base.class, "counter", long.class);
    show(() -> small.compareAndSet(derived, (byte) -3, (byte) 4) + " " + (double) small.getAndAdd(derived, (byte) 1));
    show(() -> (long) counter.getAndBitwiseOr(6L) + " " + counter.toMethodHandle(VarHandle.AccessMode.GET_VOLATILE).invoke());
    show(() -> (String) counter.get());
    show(() -> VarHandle.class.getMethod("get", Object[].class).invoke(counter, (Object) new Object[0]));
  }
}
