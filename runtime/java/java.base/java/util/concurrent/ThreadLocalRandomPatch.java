package java.util.concurrent;

import jaot.patch.*;
import java.security.SecureRandom;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import jdk.internal.misc.VM;
import jdk.internal.util.random.RandomSupport;

/** Lets ThreadLocalRandom be initialized at build time, so that its field offsets are constants. */
@Patch("java.util.concurrent.ThreadLocalRandom")
@SuppressWarnings("serial")
final class ThreadLocalRandomPatch extends Random {
  @Shadow boolean initialized;
  private static volatile AtomicLong lateSeeder;

  @Replace("Random's default constructor reads the clock, for a seed that this class never uses.")
  private ThreadLocalRandomPatch() {
    super(0);
    initialized = true;
  }

  @Intercept(use = "java.lang.System.currentTimeMillis", reason = "The seed is taken at its first use.")
  private static long noMilliseconds() {
    return 0;
  }

  @Intercept(use = "java.lang.System.nanoTime", reason = "As above.")
  private static long noNanoseconds() {
    return 0;
  }

  @Intercept(use = "jdk.internal.misc.VM.getSavedProperty", reason = "As above.")
  private static String noProperty(String key) {
    return null;
  }

  @Intercept(use = "java.util.concurrent.ThreadLocalRandom.seeder", reason = "Each run has its own seed.")
  private static AtomicLong lateSeeder() {
    AtomicLong current = lateSeeder;
    if (current == null) {
      // Threads that race here each get a seed of their own, which is as good as sharing one.
      lateSeeder = current = new AtomicLong(Boolean.parseBoolean(VM.getSavedProperty("java.util.secureRandomSeed"))
          ? new SecureRandom().nextLong()
          : RandomSupport.mixMurmur64(System.currentTimeMillis()) ^ RandomSupport.mixMurmur64(System.nanoTime()));
    }
    return current;
  }
}
