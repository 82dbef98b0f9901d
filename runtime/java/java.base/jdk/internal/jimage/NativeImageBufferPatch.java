package jdk.internal.jimage;

import jaot.patch.*;

@Patch("jdk.internal.jimage.NativeImageBuffer")
final class NativeImageBufferPatch {
  @Replace(value = "Its native method is part of the VM, so there is no library to load.", method = "<clinit>")
  private static void loadNothing() {}
}
