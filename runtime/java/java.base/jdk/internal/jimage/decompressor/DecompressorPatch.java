package jdk.internal.jimage.decompressor;

import java.io.IOException;
import java.nio.ByteOrder;
import jaot.patch.*;
import jdk.internal.jimage.decompressor.ResourceDecompressor.StringsProvider;

@Patch("jdk.internal.jimage.decompressor.Decompressor")
final class DecompressorPatch {
  @Replace("The store's entries are bare zstd frames, which saves a header of 29 bytes on each")
  public byte[] decompressResource(ByteOrder order, StringsProvider provider, byte[] content)
      throws IOException {
    byte[] unpacked = unpackFrame(content);
    return unpacked != null ? unpacked : decompressWithPlugins(order, provider, content);
  }

  @Original("decompressResource")
  native byte[] decompressWithPlugins(ByteOrder order, StringsProvider provider, byte[] content)
      throws IOException;

  /** Null if this is no zstd frame. */
  private static native byte[] unpackFrame(byte[] content) throws IOException;
}
