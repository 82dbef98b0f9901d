package java.io;

import jaot.patch.*;
import jdk.internal.misc.Machine;

@Patch("java.io.FileDescriptor")
final class FileDescriptorStartPatch {
  @Shadow private boolean append;
  @Shadow private int fd;

  @Shadow private static native boolean getAppend(int fd);

  @Intercept(use = "java.io.FileDescriptor.getAppend", reason = "The standard ones are made ahead.")
  private static boolean appendsAtRunTime(int fd) {
    return !Machine.isBuildTime() && getAppend(fd);
  }

  /** Called as an executable starts. */
  private static void start() {
    for (Object standard : new Object[] {FileDescriptor.out, FileDescriptor.err}) {
      var descriptor = (FileDescriptorStartPatch) standard;
      descriptor.append = getAppend(descriptor.fd);
    }
  }
}
