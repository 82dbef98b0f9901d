package sun.management;

import jaot.patch.*;
import java.lang.management.ThreadInfo;

@Patch("sun.management.ThreadImpl")
final class ThreadImplPatch {
  private static final String IN_JAVA = "The VM only captures the threads; LockGraph does the rest.";

  @Shadow
  private static native Thread[] getThreads();

  @Replace(IN_JAVA)
  private static void getThreadInfo1(long[] ids, int maxDepth, ThreadInfo[] result) {
    System.arraycopy(dumpThreads0(ids, false, false, maxDepth), 0, result, 0, ids.length);
  }

  @Replace(IN_JAVA)
  private static ThreadInfo[] dumpThreads0(long[] ids, boolean monitors, boolean synchronizers, int maxDepth) {
    return new LockGraph(getThreads()).describe(ids, monitors, synchronizers, maxDepth);
  }

  @Replace(IN_JAVA)
  private static Thread[] findMonitorDeadlockedThreads0() {
    return new LockGraph(getThreads()).deadlocked(false);
  }

  @Replace(IN_JAVA)
  private static Thread[] findDeadlockedThreads0() {
    return new LockGraph(getThreads()).deadlocked(true);
  }
}
