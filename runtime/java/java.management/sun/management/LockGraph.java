package sun.management;

import java.lang.management.ThreadInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import jdk.internal.misc.VM;
import jdk.internal.vm.ThreadCapture;

/** The platform threads at one moment, and which of them waits for which. */
final class LockGraph {
  private static final int UNKNOWN_DEPTH = -1;

  private final List<ThreadCapture> captures;
  private final Map<Thread, ThreadCapture> byThread = new IdentityHashMap<>();
  private final Map<Object, Thread> monitorOwners = new IdentityHashMap<>();

  LockGraph(Thread[] threads) {
    captures = ThreadCapture.of(threads);
    for (ThreadCapture capture : captures) {
      byThread.put(capture.thread, capture);
      for (Object monitor : capture.heldMonitors)
        monitorOwners.put(monitor, capture.thread);
    }
  }

  /** Null ids mean every thread, and a negative depth every frame. A thread that is not alive gives null. */
  ThreadInfo[] describe(long[] ids, boolean withMonitors, boolean withSynchronizers, int maxDepth) {
    List<ThreadCapture> chosen = ids == null ? captures : Arrays.stream(ids).mapToObj(this::find).toList();
    return chosen.stream()
        .map(capture -> capture == null ? null : describe(capture, withMonitors, withSynchronizers, maxDepth))
        .toArray(ThreadInfo[]::new);
  }

  /** The threads that lie on a cycle. */
  Thread[] deadlocked(boolean withSynchronizers) {
    var found = new ArrayList<Thread>();
    for (ThreadCapture start : captures) {
      ThreadCapture reached = blockerOf(start, withSynchronizers);
      for (int steps = captures.size(); reached != null && reached != start && steps > 0; steps--)
        reached = blockerOf(reached, withSynchronizers);
      if (reached == start)
        found.add(start.thread);
    }
    return found.toArray(Thread[]::new);
  }

  private ThreadCapture blockerOf(ThreadCapture capture, boolean withSynchronizers) {
    boolean isBlocked = VM.toThreadState(capture.status) == Thread.State.BLOCKED;
    return byThread.get(isBlocked ? ownerOfLock(capture) : withSynchronizers ? capture.parkBlockerOwner : null);
  }

  private Thread ownerOfLock(ThreadCapture capture) {
    return capture.awaitedMonitor == null ? capture.parkBlockerOwner : monitorOwners.get(capture.awaitedMonitor);
  }

  private ThreadCapture find(long id) {
    return captures.stream().filter(capture -> capture.thread.threadId() == id).findFirst().orElse(null);
  }

  /** Only those that another thread is parked on: finding the others would take a walk of the heap. */
  private Object[] synchronizersOf(Thread owner) {
    return captures.stream()
        .filter(capture -> capture.parkBlockerOwner == owner)
        .map(capture -> capture.parkBlocker)
        .distinct()
        .toArray();
  }

  private ThreadInfo describe(ThreadCapture capture, boolean withMonitors, boolean withSynchronizers,
                              int maxDepth) {
    int depth = maxDepth < 0 ? capture.frames.length : Math.min(maxDepth, capture.frames.length);
    Object[] monitors = withMonitors ? capture.heldMonitors : new Object[0];
    int[] monitorDepths = new int[monitors.length];
    Arrays.fill(monitorDepths, UNKNOWN_DEPTH);
    Object lock = capture.awaitedMonitor == null ? capture.parkBlocker : capture.awaitedMonitor;
    return newThreadInfo(capture.thread, capture.status, lock, ownerOfLock(capture), capture.blockedCount,
                         capture.waitedCount, Arrays.copyOf(capture.frames, depth), monitors, monitorDepths,
                         withSynchronizers ? synchronizersOf(capture.thread) : null);
  }

  /** ThreadInfo's constructors are private. */
  private static native ThreadInfo newThreadInfo(Thread thread, int status, Object lock, Thread lockOwner,
                                                 long blockedCount, long waitedCount, StackTraceElement[] frames,
                                                 Object[] monitors, int[] monitorDepths, Object[] synchronizers);
}
