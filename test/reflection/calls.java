// Reflective calls of every kind of signature, with members that are constants and members that are not.
// RUN: %compare %s
import java.lang.reflect.*;
import java.util.*;

class Main {
  interface Shape { default String name() { return "shape"; } }

  static class Base implements Shape {
    String kind() { return "base"; }
    private String secret() { return "secret"; }
  }

  static class Derived extends Base {
    final String made;
    int count;

    Derived() { made = "plain"; }
    Derived(int a, double b, String c) { made = a + " " + b + " " + c; }
    Derived(long a, long b, long c, long d, long e, long f, long g) { made = "" + (a + b + c + d + e + f + g); }

    @Override String kind() { return "derived"; }
    @Override public String name() { return made; }
    String narrow(boolean z, byte b, char c, short s) { return z + " " + b + " " + (int) c + " " + s; }
    double mixed(float f, int i, double d, long j, Object o) { return f + i + d + j + (o == null ? 0 : 1); }
    static String six(int a, String b, long c, int[] d, CharSequence e, byte f) { return a + b + c + d.length + e + f; }
    String seven(int a, int b, int c, int d, int e, int f) { return "" + a + b + c + d + e + f; }
    static double five(double a, double b, float c, double d, double e) { return a - b + c * d / e; }
    static long identity(long value) { return value; }
    static float negate(float value) { return -value; }
    static byte low(int value) { return (byte) value; }
    static char letter(int value) { return (char) value; }
    static short half(int value) { return (short) value; }
    static boolean odd(int value) { return (value & 1) != 0; }
    static void fail(Object value) { ((String) value).length(); }
  }

  static Method method(String name) {
    for (Method method : Derived.class.getDeclaredMethods())
      if (method.getName().equals(name))
        return method;
    throw new AssertionError(name);
  }

  static final Method KIND, MIXED = method("mixed"), NEGATE = method("negate"), LOW = method("low");
  static final Method FIVE = method("five"), FAIL = method("fail");
  static final Constructor<Derived> NEW;
  static final Field COUNT;
  static {
    try {
      KIND = Base.class.getDeclaredMethod("kind");
      NEW = Derived.class.getDeclaredConstructor(int.class, double.class, String.class);
      COUNT = Derived.class.getDeclaredField("count");
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException(failure);
    }
  }

  interface Attempt { Object run() throws Exception; }

  static void show(Attempt attempt) {
    try {
      Object result = attempt.run();
      System.out.println(result == null ? null : result.getClass().getSimpleName() + " " + result);
    } catch (InvocationTargetException wrapper) {
      System.out.println("wrapped " + wrapper.getCause().getClass() + " from " + wrapper.getCause().getStackTrace()[0]);
    } catch (Exception refusal) {
      System.out.println(refusal.getClass());
    }
  }

  static void call(String name, Object... arguments) { show(() -> method(name).invoke(new Derived(), arguments)); }

  public static void main(String[] args) throws Exception {
    call("narrow", true, (byte) -3, '\uffff', (short) -300);
    call("narrow", true, (byte) -3, 'a', (byte) 4);
    call("narrow", true, 3, 'a', (short) 4);
    call("mixed", -1.5f, -2, 3.25, -4L, null);
    call("mixed", 1, 'a', 2f, 3, "widened");
    call("mixed", 1.0, 2, 3.0, 4L, null);
    call("six", -1, "b", 1L << 40, new int[3], new StringBuilder("e"), (byte) 6);
    call("six", -1, "b", 1L, new int[3], 5, (byte) 6);
    call("seven", 1, 2, 3, 4, 5, 6);
    call("five", 1.0, -0.0, 3f, 4.0, 5.0);
    call("identity", Long.MIN_VALUE);
    call("identity", -1);
    call("identity", (Object) null);
    call("identity");
    for (String name : List.of("negate", "low", "letter", "half", "odd", "fail"))
      call(name, 0x1F081);

    var derived = new Derived();
    show(() -> Shape.class.getMethod("name").invoke(derived));
    show(() -> Shape.class.getMethod("name").invoke(new Base()));
    show(() -> Base.class.getDeclaredMethod("secret").invoke(derived));
    show(() -> Object.class.getMethod("toString").invoke(List.of(1)));
    show(() -> Derived.class.getDeclaredConstructor().newInstance().made);
    Class<?>[] longs = new Class<?>[7];
    Arrays.fill(longs, long.class);
    show(() -> Derived.class.getDeclaredConstructor(longs).newInstance(1L, 2L, 3L, 4L, 5L, 6L, 7).made);

    show(() -> KIND.invoke(derived) + " " + KIND.invoke(new Base()));
    show(() -> KIND.invoke("stranger"));
    show(() -> KIND.invoke(null));
    show(() -> MIXED.invoke(derived, 0.5f, -7, 1e10, 1L << 33, derived));
    show(() -> MIXED.invoke(derived, 0.5f, "7", 1e10, 1L, derived));
    show(() -> NEGATE.invoke(null, 2.5f));
    show(() -> LOW.invoke(null, 0x180));
    show(() -> FIVE.invoke(null, 1.0, 2.0, 3f, 4.0, 5.0));
    show(() -> FAIL.invoke(null, 1));
    show(() -> FAIL.invoke(null, "fine"));
    show(() -> NEW.newInstance(1, 2.5, "c").made);
    show(() -> NEW.newInstance(1, 2.5, 3).made);
    COUNT.set(derived, (short) 9);
    show(() -> COUNT.getLong(derived) + " " + COUNT.get(derived));
  }
}
