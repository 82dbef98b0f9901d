import static java.util.stream.Collectors.*;

import java.util.*;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Streams and collectors, over long inputs and short ones. */
final class Pipelines {
    static void train(Samples samples) {
        run(samples.items, samples.words);
        for (int start = 0; start < 1500; start += 5) {
            int end = start + 1 + samples.random.nextInt(12);
            run(new ArrayList<>(samples.items.subList(start, end)), List.copyOf(samples.words.subList(start, end)));
        }
    }

    private static void run(List<Samples.Item> items, List<String> words) {
        Training.use(items.stream().filter(item -> item.price() > 200).map(Samples.Item::name).toList());
        Training.use(items.stream().map(Samples.Item::id).filter(id -> id % 3 > 0).collect(toSet()));
        Training.use(items.stream().collect(groupingBy(Samples.Item::day, counting())));
        Training.use(items.stream().collect(groupingBy(Samples.Item::name, TreeMap::new, summingInt(Samples.Item::id))));
        Training.use(items.stream().collect(groupingBy(item -> item.id() % 10, mapping(Samples.Item::name, toList()))));
        Training.use(items.stream().collect(partitioningBy(item -> item.id() > 500, averagingDouble(Samples.Item::price))));
        Training.use(items.stream().collect(toMap(Samples.Item::name, Samples.Item::id, Integer::max)));
        Training.use(items.stream().flatMap(item -> item.tags().stream()).distinct().count());
        Training.use(items.stream().sorted(Comparator.comparingDouble(Samples.Item::price)).limit(5).toList());
        Training.use(items.stream().mapToDouble(Samples.Item::price).map(Math::sqrt).sum());
        Training.use(items.stream().mapToLong(Samples.Item::id).filter(id -> id > 9).summaryStatistics().getMax());
        Training.use(items.stream().max(Comparator.naturalOrder()).map(Samples.Item::name).orElse(""));

        Training.use(words.stream().map(String::toLowerCase).sorted().skip(1).collect(joining(", ")));
        Training.use(words.stream().mapToInt(String::length).sum());
        Training.use(words.stream().anyMatch(String::isEmpty) || words.stream().allMatch(word -> word.length() > 1));
        Training.use(words.stream().filter(word -> word.startsWith("zz")).findFirst());
        Training.use(words.stream().flatMapToInt(String::chars).filter(Character::isUpperCase).count());
        Training.use(new HashSet<>(words).stream().map(String::length).reduce(0, Integer::sum));
        words.stream().collect(groupingBy(String::length)).entrySet().stream().map(Map.Entry::getValue)
                .forEach(Training::use);
        Training.use(words.stream().collect(groupingBy(word -> word, counting())).entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .findFirst());

        int count = words.size();
        Training.use(IntStream.range(0, count).filter(i -> i % 2 == 0).map(i -> i * i).boxed().collect(toList()));
        Training.use(IntStream.rangeClosed(1, count).mapToObj(Integer::toString).toArray(String[]::new).length);
        Training.use(Arrays.stream(IntStream.range(0, count).toArray()).asLongStream().max());
        Training.use(LongStream.range(0, count).map(i -> i * 7).reduce(1, (a, b) -> a ^ b));
        Training.use(Stream.iterate(1, i -> i + 3).limit(count).mapToInt(i -> i).average());
        Training.use(IntStream.range(0, count).mapToLong(i -> i).filter(i -> i > 3).mapToDouble(i -> i).sum());
        Training.use(IntStream.range(0, count).flatMap(i -> IntStream.range(0, i % 5)).mapToDouble(i -> i).max());
        Training.use(Stream.of(words.toArray()).map(Object::hashCode).count());
    }
}
