package jdk.internal.vm;

import java.util.ArrayList;
import java.util.List;

/** What a thread was doing and waiting for at one moment. The VM sets the fields. */
public final class ThreadCapture {
  public final Thread thread;
  /** As Thread.threadStatus; for a virtual thread, its carrier's. */
  public int status;
  public long blockedCount;
  public long waitedCount;
  public StackTraceElement[] frames;
  public Object[] heldMonitors;
  /** The monitor that it waits on, or waits to enter. */
  public Object awaitedMonitor;
  public Object parkBlocker;
  /** The owner of the park blocker, if that is an ownable synchronizer. */
  public Thread parkBlockerOwner;

  private ThreadCapture(Thread thread) {
    this.thread = thread;
  }

  /** Captures all at once. Leaves out those that have ended, and virtual threads that are not mounted. */
  public static List<ThreadCapture> of(Thread... threads) {
    var captures = new ThreadCapture[threads.length];
    for (int i = 0; i < threads.length; i++)
      captures[i] = new ThreadCapture(threads[i]);
    capture(threads, captures);
    var running = new ArrayList<>(List.of(captures));
    running.removeIf(capture -> capture.frames == null);
    return running;
  }

  private static native void capture(Thread[] threads, ThreadCapture[] captures);
}
