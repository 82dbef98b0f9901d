// Immutable trees and lists with generics, lambdas, Optional and record patterns.
import java.util.Comparator;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.Function;

public class Functional {
    sealed interface Tree<T> {}

    record Leaf<T>() implements Tree<T> {}

    record Fork<T>(Tree<T> left, T value, Tree<T> right) implements Tree<T> {}

    record Pair<A, B>(A first, B second) {}

    static <T> Tree<T> insert(Tree<T> tree, T value, Comparator<T> order) {
        return switch (tree) {
            case Leaf<T> leaf -> new Fork<>(leaf, value, leaf);
            case Fork<T>(var left, var middle, var right) when order.compare(value, middle) < 0 ->
                    new Fork<>(insert(left, value, order), middle, right);
            case Fork<T>(var left, var middle, var right) -> new Fork<>(left, middle, insert(right, value, order));
        };
    }

    static <T, R> R fold(Tree<T> tree, R start, BiFunction<R, T, R> step) {
        return tree instanceof Fork<T> fork ? fold(fork.right(), step.apply(fold(fork.left(), start, step), fork.value()), step) : start;
    }

    static <T, R> Tree<R> map(Tree<T> tree, Function<T, R> change) {
        return tree instanceof Fork<T> fork
                ? new Fork<>(map(fork.left(), change), change.apply(fork.value()), map(fork.right(), change)) : new Leaf<>();
    }

    static Optional<Integer> half(int value) {
        return value % 2 == 0 ? Optional.of(value / 2) : Optional.empty();
    }

    static long run(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        long checksum = 0;
        for (int round = 0; round < 150; round++) {
            Tree<Integer> tree = new Leaf<>();
            for (int i = 0; i < 2000; i++) tree = insert(tree, random.nextInt(1_000_000), Comparator.naturalOrder());
            Function<Integer, Integer> quarter = value -> half(value).flatMap(Functional::half).map(x -> x + 1).orElse(0);
            Tree<Pair<Integer, Long>> pairs = map(tree, quarter.andThen(value -> new Pair<>(value, 3L * value)));
            checksum += fold(pairs, 0L, (sum, pair) -> sum * 3 + pair.first() + pair.second());
        }
        return checksum;
    }

    public static void main(String[] arguments) {
        Timer.measure(arguments, Functional::run);
    }
}
