// Hash maps and sets keyed by records and strings: the game of life, and word counts.
import java.util.*;

public class RecordKeys {
    record Cell(int x, int y) {
        List<Cell> neighbours() {
            List<Cell> cells = new ArrayList<>(8);
            for (int dx = -1; dx <= 1; dx++) {
                for (int dy = -1; dy <= 1; dy++) {
                    if (dx != 0 || dy != 0) cells.add(new Cell(x + dx, y + dy));
                }
            }
            return cells;
        }
    }

    static Set<Cell> step(Set<Cell> alive) {
        Map<Cell, Integer> counts = new HashMap<>();
        for (Cell cell : alive) cell.neighbours().forEach(neighbour -> counts.merge(neighbour, 1, Integer::sum));
        Set<Cell> next = new HashSet<>();
        for (var entry : counts.entrySet()) {
            if (entry.getValue() == 3 || (entry.getValue() == 2 && alive.contains(entry.getKey()))) next.add(entry.getKey());
        }
        return next;
    }

    static long countWords(SplittableRandom random) {
        Map<String, int[]> counts = new LinkedHashMap<>();
        for (int i = 0; i < 400_000; i++) {
            counts.computeIfAbsent("w" + random.nextInt(1 + random.nextInt(5000)), word -> new int[1])[0]++;
        }
        List<Map.Entry<String, int[]>> ranking = new ArrayList<>(counts.entrySet());
        ranking.sort((a, b) -> b.getValue()[0] - a.getValue()[0]);
        return ranking.get(100).getKey().hashCode();
    }

    static long run(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Set<Cell> alive = new HashSet<>();
        for (int i = 0; i < 2500; i++) alive.add(new Cell(random.nextInt(80), random.nextInt(80)));
        for (int generation = 0; generation < 120; generation++) alive = step(alive);
        return alive.size() + countWords(random);
    }

    public static void main(String[] arguments) {
        Timer.measure(arguments, RecordKeys::run);
    }
}
