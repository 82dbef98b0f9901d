package java.io;

import jaot.patch.*;
import jdk.internal.util.StaticProperty;

@Patch("java.io.UnixFileSystem")
final class UnixFileSystemStartPatch {
  @Intercept(use = "jdk.internal.util.StaticProperty.userDir", in = "<init>", reason = "It is built ahead.")
  private static String noUserDir() {
    return null;
  }

  @Intercept(use = "java.io.UnixFileSystem.userDir", reason = "The folder is that of the run.")
  private static String lateUserDir(UnixFileSystem fileSystem) {
    return StaticProperty.userDir();
  }
}
