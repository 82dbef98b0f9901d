/** Counts the set bits of each argument, in C. */
public class BitCount {
  private static native int count(long value);

  public static void main(String[] args) {
    System.loadLibrary("bits");
    for (String argument : args) {
      System.out.println(argument + " has " + count(Long.decode(argument)) + " bits set");
    }
  }
}
