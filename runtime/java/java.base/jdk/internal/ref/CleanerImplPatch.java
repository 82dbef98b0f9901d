package jdk.internal.ref;

import jaot.patch.*;
import java.lang.ref.Cleaner;
import java.lang.ref.ReferenceQueue;
import java.util.concurrent.ThreadFactory;

@Patch("jdk.internal.ref.CleanerImpl")
public final class CleanerImplPatch {
  /** The thread factory of CleanerFactory's cleaner. */
  static ThreadFactory commonFactory;

  /** That cleaner, for as long as it has no thread. */
  private static volatile Cleaner idleCommonCleaner;

  @Shadow
  static native CleanerImpl getCleanerImpl(Cleaner cleaner);

  @Original("start")
  private native void startThread(Cleaner cleaner, ThreadFactory factory);

  @Replace("Opening a file would start the common cleaner's thread, which most programs never need.")
  public void start(Cleaner cleaner, ThreadFactory factory) {
    if (factory != null && factory == commonFactory) idleCommonCleaner = cleaner;
    else startThread(cleaner, factory);
  }

  /** For the Reference Handler, when it has added to this queue. */
  public static void startCommonCleanerFor(ReferenceQueue<?> queue) {
    Cleaner cleaner = idleCommonCleaner;
    if (cleaner == null) return;
    CleanerImpl common = getCleanerImpl(cleaner);
    if (common.queue != queue) return;
    ((CleanerImplPatch) (Object) common).startThread(cleaner, commonFactory);
    idleCommonCleaner = null;
  }
}
