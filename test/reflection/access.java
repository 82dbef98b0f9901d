// Fields, arrays, methods and constructors convert their operands, and fail, as they do on HotSpot.
// RUN: %compare %s
import java.lang.reflect.*;
import java.util.*;

class Main {
    static final List<String> KINDS = List.of("Boolean", "Byte", "Char", "Short", "Int", "Long", "Float", "Double", "");
    static final Object[] VALUES = {true, (byte) -2, 'c', (short) -300, 70_000, (1L << 53) + 1, 1.5f, 2.25, "text", null};

    static class Fields {
        boolean z; byte b; char c; short s; int i; volatile long j; float f; double d; String t;
        static volatile int[] shared; static double sharedDouble;
        static final short CONSTANT = 1;
        final long assignable = new Random(1).nextInt();
    }
    record Frozen(int value) {}
    static class Base {
        Base(long wide, String text) { if (text == null) throw new IllegalStateException("no text"); }
        String name() { return "base"; }
        private String secret() { return "base secret"; }
        static double sum(byte b, long j, float f, double d) { return b + j + f + d; }
        static void cast(Object o) { String s = (String) o; }
        static int small() { return 7; }
    }
    static class Derived extends Base {
        Derived() { super(0, ""); }
        @Override String name() { return "derived"; }
        private String secret() { return "derived secret"; }
    }
    static class Broken {
        static { if (true) throw new IllegalStateException("broken"); }
        static void run() {}
    }

    interface Action { Object run() throws Exception; }

    static String outcome(Action action) {
        try {
            return String.valueOf(action.run());
        } catch (InvocationTargetException e) {
            Throwable cause = e.getCause();
            return cause instanceof NullPointerException ? "threw NullPointerException" : "threw " + cause;
        } catch (IllegalArgumentException e) {
            return e.getCause() instanceof NullPointerException ? "null argument" : e.toString();
        } catch (Exception | LinkageError e) {
            return e instanceof NullPointerException || e instanceof LinkageError ? e.getClass().getName() : e.toString();
        }
    }

    static Method find(Class<?> holder, String name) {
        return Arrays.stream(holder.getDeclaredMethods()).filter(m -> m.getName().equals(name)).findAny().orElseThrow();
    }

    static void fields(Object target, Class<?> holder) {
        for (Field field : holder.getDeclaredFields()) {
            field.setAccessible(true);
            for (int k = 0; k < KINDS.size(); k++) {
                Method get = find(Field.class, "get" + KINDS.get(k)), set = find(Field.class, "set" + KINDS.get(k));
                Object value = VALUES[k];
                System.out.println(field.getName() + " " + outcome(() -> set.invoke(field, target, value)) + " | "
                        + outcome(() -> find(Field.class, "set").invoke(field, target, value)) + " | "
                        + outcome(() -> get.invoke(field, target)) + " | " + outcome(() -> get.invoke(field, "wrong"))
                        + " | " + outcome(() -> set.invoke(field, "wrong", value)) + " | " + outcome(() -> field.get(null)));
            }
        }
    }

    static void arrays() {
        for (Object array : List.of(new boolean[1], new char[1], new short[1], new long[1], new float[1], new String[1], "no")) {
            for (int k = 0; k < KINDS.size(); k++) {
                Method get = find(Array.class, "get" + KINDS.get(k)), set = find(Array.class, "set" + KINDS.get(k));
                Object value = VALUES[k];
                System.out.println(outcome(() -> set.invoke(null, array, 0, value)) + " | "
                        + outcome(() -> get.invoke(null, array, 0)) + " | " + outcome(() -> get.invoke(null, array, 1)));
            }
            for (Object value : VALUES)
                System.out.println(outcome(() -> { Array.set(array, 0, value); return Array.get(array, 0); }));
        }
        System.out.println(Arrays.deepToString((Object[]) Array.newInstance(int[].class, 2, 1)));
        for (int[] lengths : new int[][] {{}, {1, -1}, new int[256]})
            System.out.println(outcome(() -> Array.newInstance(int.class, lengths)));
        System.out.println(outcome(() -> Array.newInstance(void.class, 1)));
    }

    static void calls() throws Exception {
        Method sum = find(Base.class, "sum"), name = find(Base.class, "name");
        Constructor<?> constructor = Base.class.getDeclaredConstructors()[0];
        List<Action> actions = List.of(
                () -> sum.invoke(null, (byte) 1, 'a', 2L, 0.5f), () -> sum.invoke(null, 1, 1, 1, 1),
                () -> sum.invoke(null, null, 1, 1, 1), () -> sum.invoke(null), () -> name.invoke(new Derived()),
                () -> name.invoke("wrong"), () -> name.invoke(null), () -> find(Base.class, "secret").invoke(new Derived()),
                () -> find(Base.class, "cast").invoke(null, 1), () -> find(Base.class, "small").invoke(null) == (Object) 7,
                () -> CharSequence.class.getMethod("length").invoke("four"),
                () -> constructor.newInstance(1, "").getClass(), () -> constructor.newInstance(1, null),
                () -> constructor.newInstance(1, 2), () -> Number.class.getConstructor().newInstance(),
                () -> find(Broken.class, "run").invoke(null), () -> find(Broken.class, "run").invoke(null),
                () -> Class.class.getMethod("forName", String.class).invoke(null, "Main$Base"),
                () -> java.lang.invoke.MethodHandles.class.getMethod("lookup").invoke(null));
        for (Action action : actions)
            System.out.println(outcome(action));
        for (String type : List.of("byte", "short", "int", "long", "float", "double"))
            System.out.println(Number.class.getMethod(type + "Value").invoke(-1234567.5));
        System.out.println(Character.class.getMethod("charValue").invoke('\uffff').hashCode());
    }

    public static void main(String[] args) throws Exception {
        fields(new Fields(), Fields.class);
        fields(new Frozen(1), Frozen.class);
        arrays();
        calls();
    }
}
