// The same inputs give the same bytes at any -j and cache state, even a damaged one, and none of the program's own
// methods is interpreted.
// RUN: rm -rf %t && %javac -d %t/classes %s
// RUN: env XDG_CACHE_HOME=%t/cache %jaot -cp %t/classes Main -j 1 -o %t/first
// RUN: env XDG_CACHE_HOME=%t/other %jaot -cp %t/classes Main -j 2 -o %t/second && cmp %t/first %t/second
// RUN: find %t/cache -name 'llvmcache-*' -exec truncate -s 100 {} + -print | FileCheck %s --check-prefix=CACHE
// RUN: env XDG_CACHE_HOME=%t/cache %jaot -cp %t/classes Main -o %t/second && cmp %t/first %t/second
// RUN: env XDG_CACHE_HOME=%t/cache %jaot -cp %t/classes Main -o %t/second && cmp %t/first %t/second
// RUN: env JAOT_OPTIONS=-Xstats %t/first 2>&1 | FileCheck %s --implicit-check-not=Main.
// CACHE: llvmcache-
// CHECK: [Pair[left=1, right=even], 3]
import java.util.*;

class Main {
  record Pair(int left, String right) {}
  static final long STARTED = System.nanoTime();

  static Object describe(Object value) {
    return switch (value) {
      case Integer number when number % 2 == 0 -> new Pair(number / 2, "even");
      default -> "" + value;
    };
  }

  public static void main(String[] args) {
    System.out.println(List.of(2, 3).stream().map(Main::describe).toList());
  }
}
