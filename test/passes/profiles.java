// A profile is written, summed, used, survives edits, and is refused when it is damaged.
// RUN: rm -rf %t && %javac -d %t/classes %s && cd %t
// RUN: %jaot --profile-generate -cp classes Main -o counting
// RUN: ./counting > expected && FileCheck %s --check-prefix=FILE < jaot.profile
// RUN: env JAOT_PROFILE='sec ond' not ./counting exit && FileCheck %s --check-prefix=FILE < 'sec ond'
// RUN: env JAOT_PROFILE=absent/x ./counting 2>&1 | FileCheck %s --check-prefix=UNWRITABLE
// UNWRITABLE: cannot write the profile absent/x: No such file

// RUN: %jaot -cp classes Main --dump-after=java -o - | FileCheck %s --check-prefix=GUESS
// RUN: %jaot -cp classes Main --profile-use=jaot.profile --profile-use 'sec ond' --dump-after=java -o - \
// RUN:   | FileCheck %s -DCOMMON=19801 -DRARE=201
// RUN: %jaot -cp classes Main --profile-use=jaot.profile -o fitted && ./fitted | diff expected -

// As saved on Windows, and as the first release wrote it.
// RUN: sed 's/$/\r/' jaot.profile > crlf && %jaot -cp classes Main --profile-use=crlf -o same && cmp fitted same
// RUN: %jaot -cp classes Main --profile-use=%S/Inputs/version-1.profile --dump-after=java -o - \
// RUN:   | FileCheck %s -DCOMMON=9901 -DRARE=101

// Edits elsewhere in the class keep a method's counts. An edit of the method itself drops them.
// RUN: sed 's/^  static int twice.*/  static String added() { return "x" + System.nanoTime(); }\n&/' %s > Main.java
// RUN: %javac -d edited Main.java && %jaot -cp edited Main --profile-use=jaot.profile --dump-after=java -o - \
// RUN:   | FileCheck %s -DCOMMON=9901 -DRARE=101
// RUN: sed 's/return step.applyAsInt(x);/return x < 0 ? 0 : step.applyAsInt(x);/' %s > Main.java
// RUN: %javac -d edited Main.java && %jaot -cp edited Main --profile-use=jaot.profile --dump-after=java -o - \
// RUN:   | FileCheck %s --check-prefix=GUESS

// RUN: head -n 20 jaot.profile > short && sed '3s/$/ junk/' jaot.profile > damaged && sed '1s/1/9/' jaot.profile > newer
// RUN: for file in short damaged newer expected absent; do not %jaot -cp classes Main --profile-use=$file; done 2>&1 \
// RUN:   | FileCheck %s --check-prefix=BAD
// BAD: error: short: the profile is cut short
// BAD: error: damaged: the profile is damaged at line 3
// BAD: error: newer: the profile has format 9, and this jaot reads up to 1
// BAD: error: expected: this is not a profile
// BAD: error: {{.*}}absent
import java.util.function.IntUnaryOperator;

class Main {
  static int twice(int x) { return 2 * x; }

  static final IntUnaryOperator[] STEPS = {x -> x + 1, Main::twice, x -> x - 5, x -> x ^ 12345, x -> -x};

  // FILE: jaot-profile 1
  // FILE: method Main apply (Ljava/util/function/IntUnaryOperator;I)I {{[0-9]+}} 10000
  // FILE-NEXT: receiver 2 Main$$Lambda.1 100
  // FILE-NEXT: receiver 2 Main$$Lambda.3 9900
  // GUESS-LABEL: define {{.*}} @"Main.apply(
  // GUESS-NOT: 12345
  // GUESS: {{^}}}
  // CHECK-LABEL: define {{.*}} @"Main.apply(
  // CHECK: br i1 {{.*}} !prof ![[WEIGHTS:[0-9]+]]{{$}}
  // CHECK: xor i32 %1, 12345
  // CHECK-DAG: !{!"branch_weights", i32 [[COMMON]], i32 [[RARE]]}
  static int apply(IntUnaryOperator step, int x) { return step.applyAsInt(x); }

  // FILE: method Main main
  // FILE: edge {{[0-9]+ [0-9]+}} 9900
  // FILE: {{^}}end
  public static void main(String[] args) {
    int value = 1;
    for (int i = 0; i < 10_000; i++)
      value = apply(STEPS[i % 100 == 0 ? 1 : 3], value + i);
    System.out.println(value);
    if (args.length > 0)
      System.exit(1);
  }
}
