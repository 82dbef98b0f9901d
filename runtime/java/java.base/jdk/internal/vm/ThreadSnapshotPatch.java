package jdk.internal.vm;

import jaot.patch.*;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

@Patch("jdk.internal.vm.ThreadSnapshot")
final class ThreadSnapshotPatch {
  @Shadow private String name;
  @Shadow private int threadStatus;
  @Shadow private StackTraceElement[] stackTrace;
  @Shadow private int blockerTypeOrdinal;
  @Shadow private Object blockerObject;

  @Shadow
  private ThreadSnapshotPatch() {}

  @Replace("ThreadCapture has what the VM knows. It does not know which frame took a monitor, so none is listed.")
  private static ThreadSnapshotPatch create(Thread thread) {
    var snapshot = new ThreadSnapshotPatch();
    Thread.State state = thread.getState();
    snapshot.name = thread.getName();
    // For each state in turn, the bit that VM.toThreadState tests; none for a thread that is not alive.
    snapshot.threadStatus = new int[] {0, 0x4, 0x400, 0x10, 0x20, 0}[state.ordinal()];
    List<ThreadCapture> running = ThreadCapture.of(thread);
    snapshot.stackTrace = running.isEmpty() ? thread.getStackTrace() : running.getFirst().frames;
    snapshot.blockerObject = LockSupport.getBlocker(thread);
    if (!running.isEmpty() && running.getFirst().awaitedMonitor != null) {
      snapshot.blockerObject = running.getFirst().awaitedMonitor;
      snapshot.blockerTypeOrdinal = state == Thread.State.BLOCKED ? 1 : 2; // WAITING_TO_LOCK, WAITING_ON
    }
    return snapshot.threadStatus == 0 ? null : snapshot;
  }
}
