package jdk.internal.util;

import jaot.patch.*;
import java.util.Properties;
import jdk.internal.misc.VM;

@Patch("jdk.internal.util.StaticProperty")
final class StaticPropertyPatch {
  @Intercept(use = "java.util.Properties.getProperty",
      reason = "The class is initialized at its first use, when the program may have changed them.")
  private static String initialProperty(Properties current, String key) {
    // The JDK's own files always come from the executable, whatever JDK the program is told to inspect.
    return key.equals("java.home") ? embeddedJavaHome() : VM.getSavedProperty(key);
  }

  private static native String embeddedJavaHome();
}
