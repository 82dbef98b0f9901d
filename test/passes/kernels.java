// The kernels behind strings, hashes, sorting, BigInteger and cryptography, at every length around their vector
// widths, and on each kind of processor.
// RUN: rm -rf %t && %javac -d %t %s && %java -cp %t Main > %t/expected
// RUN: %jaot -cp %t Main -O0 -o %t/main && %t/main | diff %t/expected -
// RUN: env GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX512F %t/main | diff %t/expected -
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
        left.lastIndexOf(odd), left.lastIndexOf('b', length / 2), left.lastIndexOf(odd, -1), left.indexOf('\u6100'),
        Arrays.mismatch(left.toCharArray(), right.toCharArray()), left.startsWith(right) ? 1 : 0,
        left.indexOf(left.substring(length / 2)), left.indexOf(pattern), left.indexOf(pattern, length / 3), Arrays.hashCode(utf8),
        new String(utf8, StandardCharsets.UTF_8).hashCode(), Arrays.hashCode(left.toCharArray()),
        Arrays.hashCode(left.getBytes(StandardCharsets.ISO_8859_1)), (left + '\u20ac').substring(0, length).hashCode(),
        Arrays.hashCode(random.ints(length).toArray()), StandardCharsets.US_ASCII.encode(left).hashCode());
  }

  static void codes(Random random, int length) throws Exception {
    byte[] data = new byte[length], key = new byte[16 + 8 * (length % 3)], counter = new byte[16];
    random.nextBytes(data);
    random.nextBytes(key);
    Arrays.fill(counter, length % 12, 16, (byte) -1); // It soon carries, across both of its halves.
    for (String mode : List.of("GCM/NoPadding", "CTR/NoPadding", "CBC/PKCS5Padding", "ECB/PKCS5Padding")) {
      var parameters = mode.startsWith("GCM") ? new GCMParameterSpec(128, counter) : mode.startsWith("ECB") ? null
          : new IvParameterSpec(counter);
      Cipher cipher = Cipher.getInstance("AES/" + mode);
      cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"), parameters);
      byte[] sealed = new byte[cipher.getOutputSize(length)];
      int split = length / 3, written = cipher.update(data, 0, split, sealed);
      cipher.doFinal(data, split, length - split, sealed, written);
      cipher.init(Cipher.DECRYPT_MODE, new SecretKeySpec(key, "AES"), parameters);
      note(Arrays.hashCode(sealed), Arrays.hashCode(cipher.doFinal(sealed)));
    }
    Cipher chacha = Cipher.getInstance("ChaCha20-Poly1305");
    chacha.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(Arrays.copyOf(key, 32), "ChaCha20"), new IvParameterSpec(key, 0, 12));
    chacha.updateAAD(data, 0, length / 5);
    note(Arrays.hashCode(chacha.update(data, 0, length / 3)), Arrays.hashCode(chacha.doFinal(data)));
    for (String name : List.of("SHA-1", "SHA-384", "SHA-512", "MD5"))
      note(Arrays.hashCode(MessageDigest.getInstance(name).digest(data)));
    var castagnoli = new java.util.zip.CRC32C();
    castagnoli.update(data, length / 7, length - length / 7);
    castagnoli.update(java.nio.ByteBuffer.allocateDirect(length).put(data).flip());
    note(castagnoli.getValue());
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

  static void sorts(Random random, int length, int range) {
    int[] ints = random.ints(length, -range, range).map(value -> value == 0 ? Integer.MIN_VALUE : value).toArray();
    long[] longs = Arrays.stream(ints).mapToLong(value -> value == 1 ? Long.MAX_VALUE : value * 0x1_0000_0003L).toArray();
    double[] odd = {Double.NaN, -0.0, 0.0, Double.NEGATIVE_INFINITY, -Double.MIN_VALUE};
    double[] doubles = Arrays.stream(ints).mapToDouble(value -> value % 7 == 1 ? odd[value % 5] : value / 3.0).toArray();
    float[] floats = new float[length];
    for (int i = 0; i < length; i++)
      floats[i] = (float) doubles[i];
    Arrays.sort(ints, length / 9, length - length / 11);
    Arrays.sort(longs);
    Arrays.sort(doubles, length / 9, length);
    Arrays.parallelSort(floats);
    note(Arrays.hashCode(ints), Arrays.hashCode(longs), Arrays.hashCode(doubles), Arrays.hashCode(floats));
  }

  public static void main(String[] args) throws Exception {
    Random random = new Random(7);
    for (int length = 0; length < 3000; length += 1 + length / 30) {
      codes(random, length);
      System.out.println("code " + length + " " + digest);
    }
    for (int length = 0; length < 100; length++) {
      for (char odd : "aa\u00e9\u00ff\u03bb".toCharArray())
        strings(random, length, odd);
      System.out.println("text " + length + " " + digest);
    }
    for (int length = 0; length < 200_000; length += 1 + length / 20) {
      for (int range : new int[] {1, 50, Integer.MAX_VALUE})
        sorts(random, length, range);
      System.out.println("sort " + length + " " + digest);
    }
    for (int bits = 1; bits < 20_000; bits += 1 + bits / 8) {
      BigInteger a = new BigInteger(bits, random), b = new BigInteger(1 + random.nextInt(bits), random);
      BigInteger ones = BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE);
      note(a.multiply(b).hashCode(), a.multiply(a).hashCode(), ones.multiply(ones).hashCode(),
          Arrays.hashCode(ones.multiply(a).divideAndRemainder(b.setBit(0))));
      if (bits < 5000)
        note(a.modPow(b.mod(BigInteger.valueOf(99991)), b.setBit(0)).hashCode(), a.modPow(BigInteger.TEN, ones).hashCode());
      System.out.println("number " + bits + " " + digest);
    }
  }
}
