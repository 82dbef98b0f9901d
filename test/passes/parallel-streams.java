// The loop that feeds a parallel stream is compiled again, with the program's stages inlined behind guards.
// REQUIRES: compiled-jdk
// RUN: %compare %s
// RUN: %jaot -cp %t.compare/classes Main --dump-after=java -o %t.ll && FileCheck %s < %t.ll
// CHECK-LABEL: define {{.*}}RangeIntSpliterator.forEachRemaining(Ljava.util.function.IntConsumer;)
// CHECK: srem i32 %{{.*}}, 12345
// CHECK: {{^}}}
import java.util.stream.IntStream;

class Main {
  /** Its stages are not among the guesses. */
  static long sequential() {
    long[] sum = {0};
    IntStream.range(0, 1000).map(each -> each + 1).skip(5).forEach(each -> sum[0] += each);
    return sum[0];
  }

  public static void main(String[] args) {
    System.out.println(IntStream.range(0, 1_000_000).parallel().filter(each -> each % 12345 == 7).sum());
    System.out.println(sequential());
  }
}
