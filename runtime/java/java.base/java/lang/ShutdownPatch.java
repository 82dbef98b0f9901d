package java.lang;

import jaot.patch.*;

@Patch("java.lang.Shutdown")
final class ShutdownPatch {
  @Original("logRuntimeExit")
  private static native void logThroughSystemLogger(int status);

  @Replace("Finding a logger takes milliseconds, and only configuration can turn this message on.")
  private static void logRuntimeExit(int status) {
    if (System.getProperty("jdk.system.logger.level") != null
        || System.getProperty("java.util.logging.config.file") != null
        || System.getProperty("java.util.logging.config.class") != null)
      logThroughSystemLogger(status);
  }
}
