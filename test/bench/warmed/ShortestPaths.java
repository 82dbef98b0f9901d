// Graph searches with a priority queue of records, a deque of boxes and lists of lists.
import java.util.*;

public class ShortestPaths {
    record Edge(int to, int weight) {}

    record Visit(int node, long distance) {}

    private final List<List<Edge>> edges = new ArrayList<>();

    long dijkstra(int source) {
        long[] best = new long[edges.size()];
        Arrays.fill(best, Long.MAX_VALUE);
        Queue<Visit> queue = new PriorityQueue<>(Comparator.comparingLong(Visit::distance));
        queue.add(new Visit(source, best[source] = 0));
        long sum = 0;
        while (!queue.isEmpty()) {
            Visit visit = queue.poll();
            if (visit.distance() > best[visit.node()]) continue;
            sum += visit.distance();
            for (Edge edge : edges.get(visit.node())) {
                long distance = visit.distance() + edge.weight();
                if (distance < best[edge.to()]) queue.add(new Visit(edge.to(), best[edge.to()] = distance));
            }
        }
        return sum;
    }

    int breadthFirst(int source) {
        Set<Integer> seen = new HashSet<>(List.of(source));
        Deque<Integer> pending = new ArrayDeque<>(seen);
        while (!pending.isEmpty()) {
            for (Edge edge : edges.get(pending.removeFirst())) {
                if (seen.add(edge.to())) pending.addLast(edge.to());
            }
        }
        return seen.size();
    }

    static long run(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        ShortestPaths graph = new ShortestPaths();
        for (int node = 0; node < 10_000; node++) {
            List<Edge> leaving = new ArrayList<>();
            for (int i = random.nextInt(2, 9); i > 0; i--) leaving.add(new Edge(random.nextInt(10_000), random.nextInt(1, 99)));
            graph.edges.add(leaving);
        }
        long checksum = 0;
        for (int source = 0; source < 25; source++) checksum += graph.dijkstra(source) + graph.breadthFirst(source);
        return checksum;
    }

    public static void main(String[] arguments) {
        Timer.measure(arguments, ShortestPaths::run);
    }
}
