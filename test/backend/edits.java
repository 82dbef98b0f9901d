// After each kind of edit, a build with a warm cache gives the bytes that one with no cache does.
// RUN: rm -rf %t && mkdir %t && cd %t && export XDG_CACHE_HOME=%t/cache
// DEFINE: %{edit} =
// DEFINE: %{check} = sed '%{edit}' %s > Main.java && %javac -d classes Main.java && %jaot -cp classes Main -o warm \
// DEFINE:   && env XDG_CACHE_HOME=/dev/null %jaot -cp classes Main -o cold && cmp warm cold && ./warm >> outputs
// RUN: %{check}
// REDEFINE: %{edit} = s/x + 1;/x - 1;/
// RUN: %{check}
// REDEFINE: %{edit} = s/100000;/200000;/
// RUN: %{check}
// REDEFINE: %{edit} = s/"old"/"new"/
// RUN: %{check}
// REDEFINE: %{edit} = s/"old"/"much longer than before"/
// RUN: %{check}
// REDEFINE: %{edit} = s/parseInt("5")/parseInt("6")/
// RUN: %{check}
// REDEFINE: %{edit} = s/Math.max/Math.min/
// RUN: %{check}
// RUN: FileCheck %s --match-full-lines < outputs
// CHECK: 100006 3 old
// CHECK-NEXT: 100004 3 old
// CHECK-NEXT: 200006 3 old
// CHECK-NEXT: 100006 3 new
// CHECK-NEXT: 100006 23 much longer than before
// CHECK-NEXT: 100007 3 old
// CHECK-NEXT: 1 3 old
class Inlined {
  static final int BASE = Integer.parseInt("5");

  static int next(int x) { return x + 1; }
  static int large() { return 100000; }
  static int pick(int a, int b) { return Math.max(a, b); }
  static String word() { return "old"; }
}

class Main {
  public static void main(String[] args) {
    int number = Inlined.next(Inlined.pick(args.length, Inlined.BASE + Inlined.large()));
    System.out.println(number + " " + Inlined.word().length() + " " + Inlined.word());
  }
}
