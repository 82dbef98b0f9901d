// The kernels behind strings, hashes and BigInteger, at every length around their vector widths.
// RUN: %compare %s --engine=compiled
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.*;

class Main {
  static long digest;

  static void note(long... values) {
    for (long value : values)
      digest = digest * 1000003 + value;
  }

  static String text(Random random, int length, char odd) {
    char[] letters = new char[length];
    for (int i = 0; i < length; i++)
      letters[i] = (char) ('a' + random.nextInt(2));
    if (length > 0)
      letters[random.nextInt(length)] = odd;
    return new String(letters);
  }

  static void strings(Random random, int length, char odd) {
    String left = text(random, length, odd);
    String right = left.substring(0, random.nextInt(length + 1)) + text(random, random.nextInt(3), 'b');
    String pattern = text(random, 1 + random.nextInt(6), 'a');
    byte[] utf8 = left.getBytes(StandardCharsets.UTF_8);
    note(left.hashCode(), left.compareTo(right), right.compareTo(left), left.equals(right) ? 1 : 0,
        left.equals(new String(left.toCharArray())) ? 1 : 0, left.indexOf(odd), left.indexOf('b', length / 2),
        left.indexOf(pattern), left.indexOf(pattern, length / 3), Arrays.hashCode(utf8),
        new String(utf8, StandardCharsets.UTF_8).hashCode(), Arrays.hashCode(left.toCharArray()),
        Arrays.hashCode(left.getBytes(StandardCharsets.ISO_8859_1)), (left + '\u20ac').substring(0, length).hashCode(),
        Arrays.hashCode(random.ints(length).toArray()), StandardCharsets.US_ASCII.encode(left).hashCode());
  }

  public static void main(String[] args) {
    Random random = new Random(7);
    for (int length = 0; length < 100; length++) {
      for (char odd : "aa\u00e9\u00ff\u03bb".toCharArray())
        strings(random, length, odd);
      System.out.println("text " + length + " " + digest);
    }
    for (int bits = 1; bits < 20_000; bits += 1 + bits / 8) {
      BigInteger a = new BigInteger(bits, random), b = new BigInteger(1 + random.nextInt(bits), random);
      BigInteger ones = BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE);
      note(a.multiply(b).hashCode(), a.multiply(a).hashCode(), ones.multiply(ones).hashCode());
      if (bits < 3000)
        note(a.modPow(b.mod(BigInteger.valueOf(99991)), b.setBit(0)).hashCode(), a.modPow(BigInteger.TEN, ones).hashCode());
      System.out.println("number " + bits + " " + digest);
    }
  }
}
