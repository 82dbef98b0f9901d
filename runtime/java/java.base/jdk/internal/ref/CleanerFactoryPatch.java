package jdk.internal.ref;

import jaot.patch.*;
import java.lang.ref.Cleaner;
import java.util.concurrent.ThreadFactory;

@Patch("jdk.internal.ref.CleanerFactory")
final class CleanerFactoryPatch {
  @Intercept(
      use = "java.lang.ref.Cleaner.create",
      reason = "CleanerImpl knows the common cleaner by its thread factory.")
  private static Cleaner createCommonCleaner(ThreadFactory factory) {
    CleanerImplPatch.commonFactory = factory;
    return Cleaner.create(factory);
  }
}
