// Loop optimizations can leave only a pointer into an array, or past it, alive across a call. The
// array must neither die nor move while such a loop collects.
// RUN: %compare %s
// RUN: env JAOT_OPTIONS='-Xgc-stress=7 -Xverify-heap' %t.compare/compiled > %t.stressed
// RUN: echo '[exit status 0]' | cat %t.stressed - | diff %t.compare/expected -
class Main {
  static Object sink;
  static volatile int length = 300;

  /** Recursive, so that it stays a call. */
  static int allocate(int depth) {
    sink = new long[length];
    return depth == 0 ? 1 : allocate(depth - 1) + 1;
  }

  static long[] filled(int count) {
    long[] array = new long[count];
    for (int i = 0; i < count; i++) array[i] = 3L * i + 1;
    return array;
  }

  static long forwards(int count) {
    long[] array = filled(count);
    long sum = 0;
    for (int i = 0; i < array.length; i++) sum = sum * 31 + allocate(i & 1) + array[i];
    return sum;
  }

  static long backwards(int count) {
    long[] array = filled(count);
    long sum = 0;
    for (int i = array.length - 1; i >= 0; i--) sum = sum * 31 + allocate(i & 1) + array[i];
    return sum;
  }

  /** The base that the loop indexes from lies far below the array. */
  static long biased(int count, int bias) {
    long[] array = filled(count);
    long sum = 0;
    for (int i = bias; i < bias + count; i++) sum = sum * 31 + allocate(i & 1) + array[i - bias];
    return sum;
  }

  /** One array may be addressed by its distance from the other. */
  static long paired(int count) {
    long[] first = filled(count), second = filled(count);
    long sum = 0;
    for (int i = 0; i < count; i += 3) sum = sum * 31 + allocate(i & 1) + first[i] * second[i];
    return sum;
  }

  public static void main(String[] args) {
    for (int count : new int[] {length, 7 * length}) {
      System.out.println(forwards(count) + " " + backwards(count));
      System.out.println(biased(count, 1000 * length) + " " + paired(count));
    }
  }
}
