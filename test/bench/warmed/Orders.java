// Business code in layers: interfaces with one implementation, builders, getters, listeners and small streams.
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.*;
import java.util.function.Consumer;

public class Orders {
    enum Status { OPEN, PAID, REFUSED }

    static class Line {
        private String product;
        private int quantity;
        private BigDecimal price;

        Line product(String value) { product = Objects.requireNonNull(value); return this; }
        Line quantity(int value) { quantity = value; return this; }
        Line price(BigDecimal value) { price = value; return this; }
        BigDecimal getTotal() { return price.multiply(BigDecimal.valueOf(quantity)); }
    }

    static class Order {
        private final List<Line> lines = new LinkedList<>();
        private final Map<String, String> notes = new TreeMap<>();
        private LocalDate due;
        private Status status = Status.OPEN;

        List<Line> getLines() { return Collections.unmodifiableList(lines); }
    }

    interface Rule {
        Optional<String> check(Order order);
    }

    interface Repository<K, V> {
        void save(K key, V value);
        Optional<V> find(K key);
    }

    static class Recent<K, V> extends LinkedHashMap<K, V> implements Repository<K, V> {
        @Override protected boolean removeEldestEntry(Map.Entry<K, V> eldest) { return size() > 500; }
        @Override public void save(K key, V value) { put(key, value); }
        @Override public Optional<V> find(K key) { return Optional.ofNullable(get(key)); }
    }

    private final Repository<Long, Order> repository = new Recent<>();
    private final Map<Status, Integer> tally = new EnumMap<>(Status.class);
    private final List<Consumer<Order>> listeners = List.of(order -> tally.merge(order.status, 1, Integer::sum),
            order -> order.notes.put("status", order.status.name()));
    private final List<Rule> rules = List.of(
            order -> order.getLines().isEmpty() ? Optional.of("empty") : Optional.empty(),
            order -> order.getLines().stream().filter(line -> line.quantity > 18).findAny().map(line -> line.product),
            order -> Optional.of(order.due).filter(day -> day.getDayOfWeek().getValue() > 6).map(day -> "weekend"));

    BigDecimal place(long id, Order order) {
        order.status = Status.PAID;
        for (Rule rule : rules) {
            rule.check(order).ifPresent(reason -> {
                order.status = Status.REFUSED;
                order.notes.put("reason", reason);
            });
        }
        repository.save(id, order);
        listeners.forEach(listener -> listener.accept(order));
        return repository.find(id - 7).orElse(order).getLines().stream().map(Line::getTotal).reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    static long run(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Orders shop = new Orders();
        long checksum = 0;
        for (long id = 0; id < 150_000; id++) {
            Order order = new Order();
            order.due = LocalDate.of(2020, 1, 1).plusDays(random.nextInt(900));
            for (int i = random.nextInt(5); i > 0; i--) {
                order.lines.add(new Line().product("p" + i).quantity(random.nextInt(20)).price(BigDecimal.valueOf(random.nextInt(9999), 2)));
            }
            checksum += shop.place(id, order).longValue();
        }
        return checksum + shop.tally.toString().hashCode();
    }

    public static void main(String[] arguments) {
        Timer.measure(arguments, Orders::run);
    }
}
