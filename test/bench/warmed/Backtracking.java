// Plain recursion, with state in static fields whose class has an initializer that must run at run time.
public class Backtracking {
    static class Board {
        static final long CREATED = System.nanoTime();
        static boolean[] columns, rising, falling;
        static int size;
        static long solutions;

        static boolean isFree(int row, int column) {
            return !columns[column] && !rising[row + column] && !falling[row - column + size];
        }

        static void set(int row, int column, boolean taken) {
            columns[column] = rising[row + column] = falling[row - column + size] = taken;
        }
    }

    static void placeQueens(int row) {
        if (row == Board.size) {
            Board.solutions++;
            return;
        }
        for (int column = 0; column < Board.size; column++) {
            if (Board.isFree(row, column)) {
                Board.set(row, column, true);
                placeQueens(row + 1);
                Board.set(row, column, false);
            }
        }
    }

    static int fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    static long permute(int[] values, int from) {
        if (from == values.length) return values[0] * values[from - 1];
        long sum = 0;
        for (int i = from; i < values.length; i++) {
            swap(values, from, i);
            sum += permute(values, from + 1);
            swap(values, from, i);
        }
        return sum;
    }

    static void swap(int[] values, int i, int j) {
        int kept = values[i];
        values[i] = values[j];
        values[j] = kept;
    }

    static long run(long seed) {
        Board.size = 11;
        Board.solutions = 0;
        Board.columns = new boolean[Board.size];
        Board.rising = new boolean[2 * Board.size];
        Board.falling = new boolean[2 * Board.size];
        placeQueens(0);
        return Board.solutions + fibonacci(35 + (int) seed % 2) + permute(new int[] {1, 2, 3, 4, 5, 6, 7, 8, 9, (int) seed}, 0);
    }

    public static void main(String[] arguments) {
        Timer.measure(arguments, Backtracking::run);
    }
}
