package jdk.internal.perf;

import jaot.patch.*;
import java.nio.ByteBuffer;

@Patch("jdk.internal.perf.Perf")
final class PerfPatch {
  @Replace("No tool reads an executable's counters, so they need no shared memory.")
  public ByteBuffer createLong(String name, int variability, int units, long value) {
    return ByteBuffer.allocate(Long.BYTES);
  }

  @Replace("As above.")
  public ByteBuffer createByteArray(String name, int variability, int units, byte[] value, int maxLength) {
    return ByteBuffer.allocate(maxLength).put(0, value);
  }
}
