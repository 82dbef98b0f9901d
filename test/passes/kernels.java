// The kernels behind strings, hashes, BigInteger and cryptography, at every length around their vector widths.
// RUN: %compare %s --engine=compiled
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.*;
import javax.crypto.*;
import javax.crypto.spec.*;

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

  static void codes(Random random, int length) throws Exception {
    byte[] data = new byte[length], key = new byte[16 + 8 * (length % 3)], counter = new byte[16];
    random.nextBytes(data);
    random.nextBytes(key);
    Arrays.fill(counter, length % 12, 16, (byte) -1); // It soon carries, across both of its halves.
    for (String mode : List.of("GCM/NoPadding", "CTR/NoPadding", "CBC/PKCS5Padding")) {
      var parameters = mode.startsWith("GCM") ? new GCMParameterSpec(128, counter) : new IvParameterSpec(counter);
      Cipher cipher = Cipher.getInstance("AES/" + mode);
      cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"), parameters);
      byte[] sealed = new byte[cipher.getOutputSize(length)];
      int split = length / 3, written = cipher.update(data, 0, split, sealed);
      cipher.doFinal(data, split, length - split, sealed, written);
      cipher.init(Cipher.DECRYPT_MODE, new SecretKeySpec(key, "AES"), parameters);
      note(Arrays.hashCode(sealed), Arrays.hashCode(cipher.doFinal(sealed)));
    }
    String basic = Base64.getEncoder().encodeToString(data), url = Base64.getUrlEncoder().encodeToString(data);
    var crc = new java.util.zip.CRC32();
    crc.update(data);
    note(basic.hashCode(), url.hashCode(), Arrays.hashCode(Base64.getDecoder().decode(basic)), crc.getValue(),
        Arrays.hashCode(Base64.getUrlDecoder().decode(url)),
        Arrays.hashCode(Base64.getMimeDecoder().decode(Base64.getMimeEncoder().encode(data))),
        Arrays.hashCode(MessageDigest.getInstance(length % 2 == 0 ? "SHA-256" : "SHA-224").digest(data)));
    try {
      Base64.getDecoder().decode(url);
    } catch (IllegalArgumentException e) {
      note(e.getMessage().hashCode());
    }
  }

  public static void main(String[] args) throws Exception {
    Random random = new Random(7);
    for (int length = 0; length < 700; length += 1 + length / 50) {
      codes(random, length);
      System.out.println("code " + length + " " + digest);
    }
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
