package jdk.internal.misc;

import java.nio.charset.Charset;
import sun.nio.cs.UTF_8;

/** What patches need to know of the machine that runs them. */
public final class Machine {
  private static int processorCount;

  private Machine() {}

  /** Whether this is the VM inside the compiler, whose heap becomes the snapshot. */
  public static native boolean isBuildTime();

  /** Prints a warning of the compiler's. Build time only. */
  public static native void warn(String message);

  /** For sizing and spinning, where any answer is correct. */
  public static int processorCount() {
    if (processorCount == 0) {
      if (isBuildTime())
        return 1;
      processorCount = Runtime.getRuntime().availableProcessors();
    }
    return processorCount;
  }

  // For the VM's strings from and to the operating system. The properties are among them, so these
  // cannot ask for sun.jnu.encoding.
  private static String decode(byte[] bytes) {
    return new String(bytes, nativeCharset());
  }

  private static byte[] encode(String text) {
    return text.getBytes(nativeCharset());
  }

  private static Charset nativeCharset() {
    return Charset.forName(nativeEncoding(), UTF_8.INSTANCE);
  }

  private static native String nativeEncoding();
}
