package jdk.internal.module;

import jaot.patch.Patch;
import jaot.patch.Replace;
import jaot.patch.Shadow;
import java.io.IOException;
import java.util.Objects;

@Patch("jdk.internal.module.SystemModuleFinders$SystemModuleReader")
final class SystemModuleReaderPatch {
  @Shadow private String module;
  @Shadow private volatile boolean closed;

  @Replace("Each search for a resource or a service asks every module, and opening the image takes a file system.")
  private boolean containsImageLocation(String name) throws IOException {
    Objects.requireNonNull(name);
    if (closed)
      throw new IOException("ModuleReader is closed");
    return isInImage(module, name);
  }

  private static native boolean isInImage(String module, String name);
}
