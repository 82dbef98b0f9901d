// Inflater, Deflater and the checksums, over arrays and direct buffers, with good data and bad.
// RUN: %compare %s %S/Inputs/Probe.java
import java.nio.ByteBuffer;
import java.util.*;
import java.util.function.IntFunction;
import java.util.zip.*;

class Main {
  static final byte[] text = "the quick brown fox jumps over the lazy dog. ".repeat(3000).getBytes();
  static final byte[] dictionary = "quick brown lazy".getBytes();

  static ByteBuffer roundTrip(IntFunction<ByteBuffer> plain, IntFunction<ByteBuffer> packed) throws Exception {
    ByteBuffer middle = packed.apply(text.length), result = plain.apply(text.length);
    try (var deflater = new Deflater(); var inflater = new Inflater()) {
      deflater.setDictionary(plain.apply(dictionary.length).put(dictionary).flip());
      deflater.setInput(plain.apply(text.length).put(text).flip());
      deflater.setLevel(9);
      deflater.finish();
      deflater.deflate(packed.apply(0));
      while (!deflater.finished())
        deflater.deflate(middle);
      inflater.setInput(middle.flip());
      System.out.println(inflater.inflate(result) + " " + inflater.needsDictionary() + " " + inflater.getAdler());
      Probe.run("wrong dictionary", () -> inflater.setDictionary(text));
      inflater.setDictionary(packed.apply(dictionary.length).put(dictionary).flip());
      while (!inflater.finished())
        inflater.inflate(result);
    }
    return result.flip();
  }

  public static void main(String[] args) {
    List<IntFunction<ByteBuffer>> kinds = List.of(ByteBuffer::allocate, ByteBuffer::allocateDirect);
    for (var plain : kinds)
      for (var packed : kinds)
        Probe.show("round trip", () -> roundTrip(plain, packed).equals(ByteBuffer.wrap(text)));

    Probe.show("bad level", () -> new Deflater(42));
    try (var inflater = new Inflater()) {
      inflater.setInput(text);
      Probe.show("bad data", () -> inflater.inflate(new byte[10]));
      Probe.show("consumed", inflater::getBytesRead);
    }

    for (Checksum sum : List.of(new CRC32(), new Adler32())) {
      sum.update(-1);
      sum.update(text, 3, text.length - 3);
      sum.update(ByteBuffer.allocateDirect(100).position(7));
      Probe.show("checksum", sum::getValue);
    }
  }
}
