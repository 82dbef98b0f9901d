// A pipeline of threads joined by blocking queues, a shared concurrent map and a parallel stream.
import java.util.List;
import java.util.concurrent.*;
import java.util.stream.LongStream;

public class Workers {
    static final int BATCHES = 4000;

    static long run(long seed) {
        BlockingQueue<List<Long>> queue = new ArrayBlockingQueue<>(64);
        ConcurrentMap<Long, Integer> counts = new ConcurrentHashMap<>();
        try (ExecutorService pool = Executors.newFixedThreadPool(3)) {
            pool.submit(() -> {
                for (long batch = 0; batch < 2 * BATCHES; batch++) {
                    queue.put(LongStream.range(batch, batch + 100).map(value -> value * value + seed).boxed().toList());
                }
                return null;
            });
            for (int consumer = 0; consumer < 2; consumer++) {
                pool.submit(() -> {
                    for (int batch = 0; batch < BATCHES; batch++) {
                        for (long value : queue.take()) counts.merge(value % 5003, 1, Integer::sum);
                    }
                    return null;
                });
            }
        }
        return counts.hashCode() + LongStream.range(0, 20_000_000).parallel().filter(i -> (i * seed) % 3 == 0).sum();
    }

    public static void main(String[] arguments) {
        Timer.measure(arguments, Workers::run);
    }
}
