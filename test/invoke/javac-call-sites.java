// Lambdas, concatenation, records and pattern switches behave as the JDK's bootstraps make them.
// RUN: %compare %s
// No bootstrap method may run.
// RUN: env JAOT_OPTIONS=-Xstats %t.compare/interpreted 2>&1 | FileCheck %s --implicit-check-not=Metafactory \
// RUN:   --implicit-check-not=StringConcatFactory --implicit-check-not=SwitchBootstraps --implicit-check-not=ObjectMethods
// CHECK: Main.lambdas
import java.io.*;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.*;
import java.util.function.*;

class Main {
    interface Marker {}
    interface Source<T> { T get(); }
    interface TextSource { String get(); }
    interface Bridged extends Source<String>, TextSource {}
    interface Lazy {
        Object ANNOUNCED = announce("Lazy is initialized");
        void run();
        default void other() {}
    }
    interface Saved<T, R> extends Function<T, R>, Serializable {}

    record Empty() {}
    record All(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t, int[] a) {}
    record Noisy(String name) {
        @Override public boolean equals(Object other) { return announce("compare " + name) != null; }
        @Override public String toString() { return null; }
    }
    record Pair<T>(T left, T right) {}
    sealed interface Shape permits Circle, Corner {}
    record Circle(int radius) implements Shape {}
    enum Corner implements Shape { SHARP, ROUND { @Override public String toString() { return "round"; } } }

    static Object announce(String text) { System.out.println(text); return text; }
    static long twice(long value) { return 2 * value; }
    static <T> T identity(T value) { return value; }
    private String greet(String name) { return "hello " + name; }
    static Runnable shared() { return () -> {}; }

    static void attempt(Supplier<?> action) {
        try {
            System.out.println(action.get());
        } catch (ClassCastException | NullPointerException e) {
            System.out.println(e.getClass());
        }
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    static void lambdas() {
        long wide = 1L << 40;
        double fraction = 0.5;
        IntFunction<String> capturing = i -> wide + "/" + fraction + "/" + i;
        Function<Integer, Long> unboxesAndWidens = Main::twice;
        ToDoubleFunction<Character> fromChar = Main::twice;
        ToLongFunction<Integer> fromErased = Main::identity;
        IntConsumer dropsWideResult = Main::twice;
        IntFunction<Object> boxes = Main::identity;
        Function<String, StringBuilder> constructs = StringBuilder::new;
        IntFunction<int[]> makesArray = int[]::new;
        Function<List<?>, Integer> unbound = List::size;
        Function<String, String> bound = new Main()::greet;
        dropsWideResult.accept(1);
        System.out.println(List.of(capturing.apply(3), unboxesAndWidens.apply(4), fromChar.applyAsDouble('a'),
                fromErased.applyAsLong(5), boxes.apply(6), constructs.apply("ab").reverse(), makesArray.apply(7).length,
                unbound.apply(List.of(1, 2)), bound.apply("you")));
        attempt(() -> ((Function) unboxesAndWidens).apply("text"));
        attempt(() -> unboxesAndWidens.apply(null));

        Bridged bridged = (Bridged & Marker) () -> "bridged";
        System.out.println(((Source<?>) bridged).get() + " " + ((TextSource) bridged).get() + " "
                + Arrays.toString(bridged.getClass().getInterfaces()));
        Class<?> type = shared().getClass();
        System.out.println((shared() == shared()) + " " + type.getName().matches("Main\\$\\$Lambda/0x\\p{XDigit}+") + " "
                + type.isHidden() + " " + type.isSynthetic() + " " + type.getNestHost());
        announce("before the lambda");
        Lazy lazy = () -> announce("run");
        lazy.run();
    }

    @SuppressWarnings("unchecked")
    static <T, R> void roundTrip(Saved<T, R> lambda, T argument) throws Exception {
        Method replace = lambda.getClass().getDeclaredMethod("writeReplace");
        replace.setAccessible(true);
        System.out.println((SerializedLambda) replace.invoke(lambda));
        var bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(lambda);
        var copy = (Saved<T, R>) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        System.out.println(copy.apply(argument));
    }

    static void concatenation(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t, Object o) {
        System.out.println("" + z + b + c + s + i + j + f + d + t + o);
        System.out.println("<" + i + "\u00ff\0" + t + "\1\2" + c + ">");
        System.out.println((j + "\u20ac\ud83d\ude00" + z).chars().boxed().toList());
        System.out.println(z + "," + b + c + s + i + j + f + d + t + o + z + b + c + s + i + j + f + d + t + o + i + j + ".");
        System.out.println(t + "" == t);
    }

    static void records() {
        var all = new All(true, (byte) -1, 'c', (short) -2, 3, 1L << 33, Float.NaN, -0.0, "t", null);
        var same = new All(true, (byte) -1, 'c', (short) -2, 3, 1L << 33, Float.NaN, -0.0, new String("t"), null);
        var other = new All(true, (byte) -1, 'c', (short) -2, 3, 1L << 33, Float.NaN, 0.0, "t", null);
        System.out.println(all + " " + all.hashCode() + " " + all.equals(same) + all.equals(other) + all.equals(null));
        System.out.println(new Empty() + " " + new Empty().hashCode() + " " + new Empty().equals(new Empty()));
        var pair = new Pair<>(new Noisy("left"), new Noisy("right"));
        System.out.println(pair + " " + pair.equals(new Pair<>(1, 2)));
    }

    static String describe(Object value) {
        return switch (value) {
            case null -> "nothing";
            case Corner.ROUND -> "a round corner";
            case Circle(int radius) when radius > 9 -> "a big circle";
            case Shape shape -> "the shape " + shape;
            case int[] array -> "ints";
            case Character c -> switch (c) { case 'a' -> "a"; case Character any -> "a letter"; };
            case Integer i -> switch (i) { case 1, 100_000 -> "listed"; case Integer any -> "a number"; };
            case String s -> switch (s) { case "x" -> "x"; case String any -> "a string"; };
            default -> "something";
        };
    }

    public static void main(String[] args) throws Exception {
        lambdas();
        long offset = args.length + 40L;
        Main.<Integer, Long>roundTrip(i -> i + offset, 2);
        Main.<List<?>, Integer>roundTrip(List::size, List.of(1));
        Main.<String, StringBuilder>roundTrip(StringBuilder::new, "made");
        Main.<ArrayList<?>, Object>roundTrip(ArrayList::isEmpty, new ArrayList<>());
        concatenation(true, (byte) -1, 'c', (short) 300, Integer.MIN_VALUE, Long.MIN_VALUE, 1.5f, 1e-9, "t", List.of());
        concatenation(false, (byte) 0, '\u4e2d', (short) 0, 0, 0, Float.NaN, -0.0, null, new Noisy(""));
        records();
        for (Object value : Arrays.asList(null, Corner.ROUND, Corner.SHARP, new Circle(10), new Circle(1), new int[0],
                'a', 'b', 1, 100_000, 2, "x", "y", 1.0))
            System.out.println(describe(value));
        for (Corner corner : Corner.values())
            System.out.println(switch (corner) { case ROUND -> 1; case Corner c when args.length > 0 -> 2; case Corner c -> 3; });
    }
}
