import java.time.DayOfWeek;
import java.util.*;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/** Collections, maps, arrays and sorting. */
final class Containers {
    static void train(Samples samples) {
        for (int i = 0; i < 6; i++) {
            exercise(samples.words, word -> new String(word.toCharArray()), samples.random);
        }
        exercise(samples.integers, Integer::intValue, samples.random);
        exercise(samples.integers.reversed(), Integer::intValue, samples.random);
        exercise(samples.longs, Long::longValue, samples.random);
        exercise(samples.items, Samples.Item::copy, samples.random);
        compareLists(samples.integers);
        sortItems(samples);
        for (int length = 10; length <= 100_000; length *= 10) {
            sortPrimitives(samples.random, length);
        }

        Map<DayOfWeek, BitSet> byDay = new EnumMap<>(DayOfWeek.class);
        Set<DayOfWeek> days = EnumSet.noneOf(DayOfWeek.class);
        for (Samples.Item item : samples.items) {
            BitSet ids = byDay.computeIfAbsent(item.day(), day -> new BitSet());
            ids.set(item.id(), !ids.get(item.id() / 2));
            Training.use(days.add(item.day()) ? ids.cardinality() : ids.nextSetBit(item.id() / 3));
            Training.use(Objects.hash(item.name(), item.id()));
        }
    }

    private static <T extends Comparable<T>> void exercise(List<T> values, UnaryOperator<T> copy, Random random) {
        // A key that is looked up is as often an equal object as the same one, and is sometimes absent.
        IntFunction<T> probe = count -> {
            T value = values.get(random.nextInt(random.nextInt(5) == 0 ? values.size() : count));
            return random.nextBoolean() ? value : copy.apply(value);
        };
        List<Map<T, Integer>> maps = List.of(new HashMap<>(), new HashMap<>(64), new HashMap<>(), new LinkedHashMap<>(),
                new LinkedHashMap<>(16, 0.75f, true), new TreeMap<>(), new TreeMap<>(Comparator.reverseOrder()),
                new ConcurrentHashMap<>(), new ConcurrentSkipListMap<>(), new IdentityHashMap<>(), new WeakHashMap<>(),
                new Hashtable<>());
        maps.forEach(map -> fillMap(map, values, probe, random));
        List<Collection<T>> collections = List.of(new ArrayList<>(), new ArrayList<>(), new HashSet<>(),
                new LinkedHashSet<>(), new TreeSet<>(), new ArrayDeque<>(), new LinkedList<>(), new PriorityQueue<>(),
                new PriorityQueue<>(Comparator.reverseOrder()), new ConcurrentLinkedQueue<>(), new Vector<>());
        collections.forEach(collection -> fillCollection(collection, values, probe));

        List<T> list = new ArrayList<>(values);
        Collections.shuffle(list, random);
        list.sort(null);
        for (int i = 0; i + 8 < values.size(); i++) {
            List<T> part = new ArrayList<>(values.subList(i, i + random.nextInt(8)));
            Training.use(Collections.binarySearch(list, values.get(i)) + part.indexOf(values.get(i + 3)));
            part.add(part.size() / 2, list.get(i));
            part.addAll(Arrays.asList(list.get(i), values.get(i)));
            part.remove(random.nextInt(part.size()));
            Training.use(List.copyOf(part).equals(Collections.unmodifiableList(part)) ? part : Set.copyOf(part));
        }
    }

    private static <T> void fillMap(Map<T, Integer> map, List<T> keys, IntFunction<T> probe, Random random) {
        for (int i = 0; i < keys.size(); i++) {
            T known = probe.apply(i + 1);
            map.put(i % 4 == 0 ? probe.apply(i + 1) : keys.get(i), i);
            Training.use(map.containsKey(known) ? map.get(known) : map.getOrDefault(known, 0));
            switch (random.nextInt(8)) {
                case 0 -> map.remove(known);
                case 1 -> map.putIfAbsent(known, i);
                case 2, 3 -> map.computeIfAbsent(known, key -> 1);
                case 4 -> map.compute(known, (key, count) -> count == null ? 1 : count + 1);
                default -> map.merge(known, 1, Integer::sum);
            }
            if (map instanceof NavigableMap<T, Integer> sorted) {
                Training.use(i % 2 == 0 ? sorted.floorKey(known) : sorted.ceilingEntry(known));
            }
        }
        for (Map.Entry<T, Integer> entry : map.entrySet()) {
            Training.use(entry.getValue());
        }
        map.keySet().removeIf(key -> random.nextInt(9) == 0);
        map.forEach((key, value) -> Training.use(key));
        Training.use(new ArrayList<>(map.values()));
        Training.use(new HashMap<>(map));
    }

    private static <T> void fillCollection(Collection<T> collection, List<T> values, IntFunction<T> probe) {
        for (T value : values) {
            collection.add(value);
            if (collection instanceof Set) {
                T other = probe.apply(collection.size());
                Training.use(collection.contains(other) && other.hashCode() % 4 == 0 && collection.remove(other));
            } else if (collection instanceof Queue<T> queue && value.hashCode() % 2 == 0) {
                Training.use(queue.poll());
            }
        }
        for (T value : collection) {
            Training.use(value);
        }
        collection.removeIf(value -> value.hashCode() % 5 == 0);
        collection.forEach(Training::use);
        Training.use(Arrays.hashCode(collection.toArray()));
        Training.use(collection.toString());
        collection.clear();
    }

    private static void compareLists(List<Integer> numbers) {
        Set<List<Integer>> seen = new HashSet<>();
        for (int number : numbers) {
            Training.use(seen.add(List.of(number % 20, number % 7)) ^ seen.add(List.of(number % 5, number % 7, number % 3)));
            Training.use(seen.add(new ArrayList<>(Arrays.asList(number % 11, number % 13))));
        }
    }

    private static void sortItems(Samples samples) {
        List<Comparator<Samples.Item>> orders = List.of(Comparator.comparing(Samples.Item::name),
                Comparator.comparingInt(Samples.Item::id).reversed(),
                Comparator.comparing(Samples.Item::day).thenComparingDouble(Samples.Item::price),
                Comparator.comparingLong(item -> item.id() % 100), (a, b) -> a.name().length() - b.name().length());
        for (Comparator<Samples.Item> order : orders) {
            new ArrayList<>(samples.items).sort(order);
        }
        new ArrayList<>(samples.words).sort(String.CASE_INSENSITIVE_ORDER);
    }

    private static void sortPrimitives(Random random, int length) {
        int[] ints = random.ints(length).toArray();
        long[] longs = random.longs(length, 0, length).toArray();
        double[] doubles = random.doubles(length).toArray();
        int[] repeats = random.ints(length, 0, 50).toArray();
        Arrays.sort(ints);
        Arrays.sort(repeats);
        Arrays.sort(longs);
        Arrays.sort(doubles);
        for (int i = 0; i < length; i += 10) {
            Training.use(Arrays.binarySearch(ints, random.nextInt()) + Arrays.binarySearch(longs, i));
        }
        Arrays.fill(repeats, 0, length / 2, 1);
        Training.use(Arrays.equals(ints, Arrays.copyOf(repeats, length)) ? 0 : Arrays.hashCode(doubles));
    }
}
