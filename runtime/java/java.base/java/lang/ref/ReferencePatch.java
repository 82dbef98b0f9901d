package java.lang.ref;

import jaot.patch.*;
import jdk.internal.misc.Unsafe;
import jdk.internal.ref.CleanerImplPatch;

/** The threads that serve references start when a collection first finds work for them. */
@Patch("java.lang.ref.Reference")
final class ReferencePatch {
  @Shadow volatile ReferenceQueue<?> queue;

  /** Only the Reference Handler uses this. */
  private static boolean isFinalizerStarted;

  @Shadow
  private static native void processPendingReferences();

  /** The collector calls this on a thread of its own, the Reference Handler. */
  private static void handleReferences() {
    Thread.currentThread().setPriority(Thread.MAX_PRIORITY);
    // Later there may be no memory to initialize these with.
    Unsafe.getUnsafe().ensureClassInitialized(jdk.internal.ref.Cleaner.class);
    Unsafe.getUnsafe().ensureClassInitialized(jdk.internal.ref.CleanerImpl.class);
    while (true) processPendingReferences();
  }

  @Original("enqueueFromPending")
  private native void addToQueue();

  @Replace("The queue may be one whose thread has not been started.")
  private void enqueueFromPending() {
    ReferenceQueue<?> target = queue;
    addToQueue();
    try {
      if (!((Object) this instanceof Finalizer)) {
        CleanerImplPatch.startCommonCleanerFor(target);
      } else if (!isFinalizerStarted) {
        Finalizer.startFinalizerThread(Thread.currentThread().getThreadGroup());
        isFinalizerStarted = true;
      }
    } catch (OutOfMemoryError e) {
      // The reference waits in its queue, and the next one tries again.
    }
  }
}
