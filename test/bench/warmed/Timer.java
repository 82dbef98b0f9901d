import java.util.Arrays;
import java.util.function.LongUnaryOperator;

/** Runs a benchmark until HotSpot has warmed up. The checksum goes to stdout, and the steady time to stderr. */
final class Timer {
    private static final int RUNS = 12;
    private static final int STEADY_RUNS = 5;

    /** The work takes a seed, which is the program's argument, and gives a checksum. */
    static void measure(String[] arguments, LongUnaryOperator work) {
        long seed = arguments.length > 0 ? Long.parseLong(arguments[0]) : 1;
        long[] times = new long[RUNS];
        long checksum = 0;
        for (int run = 0; run < RUNS; run++) {
            long start = System.nanoTime();
            checksum = checksum * 31 + work.applyAsLong(seed);
            times[run] = System.nanoTime() - start;
        }
        Arrays.sort(times, RUNS - STEADY_RUNS, RUNS);
        System.out.println(checksum);
        System.err.println("steady_us=" + times[RUNS - 1 - STEADY_RUNS / 2] / 1000);
    }
}
