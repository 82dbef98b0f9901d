import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Executors, queues, locks and futures, on platform and virtual threads. */
final class Tasks {
    private final ConcurrentMap<String, LongAdder> counts = new ConcurrentHashMap<>();
    private final AtomicLong total = new AtomicLong();
    private final ReentrantLock lock = new ReentrantLock();
    private final ReentrantReadWriteLock sharedLock = new ReentrantReadWriteLock();
    private final ThreadLocal<StringBuilder> scratch = ThreadLocal.withInitial(StringBuilder::new);

    static void train(Samples samples) throws Exception {
        for (ExecutorService executor : List.of(Executors.newFixedThreadPool(3), new ForkJoinPool(3),
                Executors.newVirtualThreadPerTaskExecutor())) {
            try (executor) {
                new Tasks().submit(executor, samples.words);
                for (BlockingQueue<String> queue : List.<BlockingQueue<String>>of(new ArrayBlockingQueue<>(8),
                        new LinkedBlockingQueue<>(64), new SynchronousQueue<>())) {
                    handOver(executor, queue, samples.words.subList(0, 2000));
                }
            }
        }
        try (ForkJoinPool pool = new ForkJoinPool(3)) {
            Training.use(pool.invoke(ForkJoinTask.adapt(() -> split(samples.words))));
            Training.use(pool.submit(() -> samples.words.parallelStream().map(String::length).toList()).get());
        }
    }

    private int count(String word) {
        counts.computeIfAbsent(word, key -> new LongAdder()).increment();
        for (var each : List.of(lock, word.length() < 4 ? sharedLock.writeLock() : sharedLock.readLock())) {
            each.lock();
            try {
                total.accumulateAndGet(word.length(), Long::sum);
            } finally {
                each.unlock();
            }
        }
        return scratch.get().delete(0, 99).append(word).length();
    }

    private void submit(ExecutorService executor, List<String> words) throws Exception {
        List<Future<Integer>> results = new ArrayList<>();
        for (String word : words) {
            results.add(executor.submit(() -> count(word)));
            results.add(CompletableFuture.supplyAsync(word::trim, executor).thenApply(this::count)
                    .thenCompose(CompletableFuture::completedFuture)
                    .thenCombine(CompletableFuture.completedFuture(1), Integer::sum));
        }
        for (Future<Integer> result : results) {
            Training.use(result.get());
        }
    }

    private static void handOver(ExecutorService executor, BlockingQueue<String> queue, List<String> words)
            throws Exception {
        executor.submit(() -> {
            for (String word : words) {
                queue.put(word);
            }
            return null;
        });
        Training.use(executor.submit(() -> {
            int length = 0;
            for (int left = words.size(); left > 0; left--) {
                length += queue.take().length();
            }
            return length;
        }).get());
    }

    private static int split(List<String> words) {
        if (words.size() == 1) {
            return words.getFirst().length();
        }
        ForkJoinTask<Integer> left = ForkJoinTask.adapt(() -> split(words.subList(0, words.size() / 2))).fork();
        return split(words.subList(words.size() / 2, words.size())) + left.join();
    }
}
