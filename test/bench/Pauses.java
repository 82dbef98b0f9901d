// Steady allocation beside a large live set, as in a server with a cache: each request makes
// garbage, and one in sixteen replaces a random entry. Prints resident memory as it goes, and ends
// with a full collection. Read the pauses from -Xstats, or from HotSpot's -verbose:gc.
//
//   Pauses LIVE-MEGABYTES SECONDS [REQUESTS-A-SECOND]
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

public class Pauses {
  private static final int ENTRIES_PER_MEGABYTE = 4096;
  private static final int BATCH = 1000;
  private static final int REPORTS = 10;

  private record Item(long value, Item next) {}

  /** About 256 bytes, in six objects. */
  private record Entry(long key, byte[] payload, Item items) {
    static Entry of(long key) {
      Item items = null;
      for (int i = 0; i < 4; i++) items = new Item(key + i, items);
      return new Entry(key, new byte[88 + (int) (key & 56)], items);
    }
  }

  private static final SplittableRandom random = new SplittableRandom(1);
  private static Entry[] cache;
  private static Object response;

  private static void serve() {
    List<Entry> scratch = new ArrayList<>();
    for (int i = 0; i < 4; i++) scratch.add(Entry.of(random.nextLong()));
    response = scratch;
    if (random.nextInt(16) == 0) cache[random.nextInt(cache.length)] = scratch.getFirst();
  }

  private static String residentMemory() throws IOException {
    for (String line : Files.readAllLines(Path.of("/proc/self/status")))
      if (line.startsWith("VmRSS:")) return line.substring("VmRSS:".length()).strip();
    throw new IOException("no VmRSS in /proc/self/status");
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    cache = new Entry[Integer.parseInt(args[0]) * ENTRIES_PER_MEGABYTE];
    double seconds = Double.parseDouble(args[1]);
    double rate = args.length > 2 ? Double.parseDouble(args[2]) : Double.POSITIVE_INFINITY;
    for (int i = 0; i < cache.length; i++) cache[i] = Entry.of(random.nextLong());
    System.out.println("filled: " + residentMemory());

    long start = System.nanoTime();
    long requests = 0;
    for (int report = 1; report <= REPORTS; report++) {
      for (double now; (now = (System.nanoTime() - start) / 1e9) < seconds * report / REPORTS; ) {
        if (requests / rate > now) Thread.sleep(10);
        else for (int i = 0; i < BATCH; i++, requests++) serve();
      }
      System.out.println(requests + " requests: " + residentMemory());
    }
    System.gc();
  }
}
