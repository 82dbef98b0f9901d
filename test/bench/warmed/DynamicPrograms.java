// Edit distance over strings, a knapsack and all-pairs distances: tables of ints, with min and max.
import java.util.SplittableRandom;

public class DynamicPrograms {
    static int editDistance(String a, String b) {
        int[][] table = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    table[i][j] = i + j;
                } else {
                    int change = table[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                    table[i][j] = Math.min(change, Math.min(table[i - 1][j], table[i][j - 1]) + 1);
                }
            }
        }
        return table[a.length()][b.length()];
    }

    static long knapsack(int[] weights, int capacity) {
        long[] best = new long[capacity + 1];
        for (int weight : weights) {
            for (int room = capacity; room >= weight; room--) best[room] = Math.max(best[room], best[room - weight] + weight % 17);
        }
        return best[capacity];
    }

    static int allPairs(int[][] distance) {
        int n = distance.length;
        for (int k = 0; k < n; k++) {
            for (int i = 0; i < n; i++) {
                for (int j = 0; j < n; j++) {
                    if (distance[i][k] + distance[k][j] < distance[i][j]) distance[i][j] = distance[i][k] + distance[k][j];
                }
            }
        }
        return distance[0][n - 1];
    }

    static String text(SplittableRandom random) {
        return new String(random.ints(600, 'a', 'e').toArray(), 0, 600);
    }

    static long run(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        long checksum = knapsack(random.ints(2000, 1, 500).toArray(), 20_000);
        for (int i = 0; i < 25; i++) checksum += editDistance(text(random), text(random));
        int[][] distance = new int[300][];
        for (int i = 0; i < distance.length; i++) distance[i] = random.ints(distance.length, 1, 1000).toArray();
        return checksum + allPairs(distance);
    }

    public static void main(String[] arguments) {
        Timer.measure(arguments, DynamicPrograms::run);
    }
}
