package sun.management;

import java.lang.management.MemoryUsage;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import jdk.internal.misc.InnocuousThread;

/**
 * What the memory MXBeans report. The generations share one space of blocks, so the heap is one pool, and
 * class metadata is the other.
 */
public final class MemoryFigures {
  static final String YOUNG_COLLECTOR = "Young Collection";
  static final String FULL_COLLECTOR = "Full Collection";

  /** A collector's totals and its latest run. Times are in milliseconds since the program started. */
  public record Collections(long count, long totalTime, long start, long end, long usedBefore, long usedAfter,
                            String cause) {
    public static Collections of(String collector) {
      return collections(isFull(collector));
    }
  }

  private static final List<Runnable> observers = new CopyOnWriteArrayList<>();

  private MemoryFigures() {}

  public static boolean isFull(String collector) {
    return collector.equals(FULL_COLLECTOR);
  }

  public static native MemoryUsage usage(boolean ofHeap);

  /** The heap as it is now, but with this much in use. */
  public static MemoryUsage heapUsing(long used) {
    MemoryUsage now = usage(true);
    return new MemoryUsage(now.getInit(), used, Math.max(used, now.getCommitted()),
                           Math.max(used, now.getMax()));
  }

  /** Runs the observer soon after collections, once for any that follow each other closely. */
  public static synchronized void observeCollections(Runnable observer) {
    observers.add(observer);
    if (observers.size() > 1)
      return;
    int seenAtStart = awaitCollection(-1);
    Thread thread = InnocuousThread.newSystemThread("Notification Thread", () -> {
      for (int seen = seenAtStart; ; observers.forEach(Runnable::run))
        seen = awaitCollection(seen);
    });
    thread.setDaemon(true);
    thread.start();
  }

  /** The most that a collection has found in use since the last reset. */
  static native long peakHeapUse();

  static native void resetPeakHeapUse();

  private static native Collections collections(boolean full);

  /** Waits until the number of collections differs from this one, and returns it. */
  private static native int awaitCollection(int seen);
}
