// Each of the optimizer's main gains, as IR, and the same program's behaviour.
// REQUIRES: compiled-jdk
// RUN: rm -rf %t && %javac -d %t %s
// RUN: %jaot -cp %t Main --emit=llvm --dump-after=llvm -o %t/llvm.ll && FileCheck %s < %t/llvm.ll
// RUN: %jaot -cp %t Main --emit=llvm -o %t/lower.ll && FileCheck %s --check-prefix=LOWER < %t/lower.ll
// RUN: %compare %s
import java.lang.invoke.*;
import java.util.*;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntUnaryOperator;

class Main {
  record Point(int x, int y) {}
  static class Node { Node next; int value() { return 41; } }
  static Point kept;

  // CHECK-LABEL: define {{.*}} @"Main.scalars(I)I"
  // CHECK-NOT: call
  // CHECK: ret i32
  static int scalars(int x) {
    Point point = new Point(x, 2);
    Integer boxed = point.x();
    IntUnaryOperator add = y -> y + point.y();
    synchronized (point) {
      return add.applyAsInt(boxed);
    }
  }

  // CHECK-LABEL: define {{.*}} @"Main.partialEscape(I)I"
  // CHECK-NOT: @jaot.new
  // CHECK: br i1
  // CHECK: @jaot.new
  static int partialEscape(int x) {
    Point point = new Point(x, x + 1);
    if (x == 1000)
      kept = point;
    return x;
  }

  // CHECK-LABEL: define {{.*}} @"Main.guarded(LMain$Node;)I"
  // CHECK: icmp eq i32 %{{.*}}, {{[0-9]+}}
  // CHECK-DAG: [ 41, %
  // CHECK-DAG: call i32 %{{.*}}(ptr nest
  static int guarded(Node node) { return node.value(); }

  // An iterator takes 24 bytes; only the exceptions, which are larger, remain.
  // CHECK-LABEL: define {{.*}} @"Main.iterate(Ljava.util.List;)I"
  // CHECK-NOT: @jaot.new(i32 {{[0-9]+}}, i32 24)
  // CHECK: ret i32
  static int iterate(List<Integer> values) {
    int sum = 0;
    for (int value : values)
      sum += value;
    return sum;
  }

  // CHECK-LABEL: define {{.*}} @"Main.vectorized(
  // CHECK: add <8 x i32>
  static void vectorized(int[][] rows, int[] addend, int row) {
    for (int i = 0; i < addend.length; i++)
      rows[row][i] += addend[i];
  }

  // CHECK-LABEL: define {{.*}} @"Main.constantHandle(Ljava.util.concurrent.atomic.AtomicReference;)Z"
  // CHECK-NOT: VarHandle
  // CHECK: cmpxchg
  static boolean constantHandle(AtomicReference<String> cell) { return cell.compareAndSet(null, "set"); }

  static final MethodHandle IDENTITY = MethodHandles.identity(int.class);

  // A constant handle is never specialized at run time, since its form has been folded.
  // CHECK-LABEL: define {{.*}} @"Main.constantMethodHandle(I)I"
  // CHECK-NOT: ustomize
  // CHECK: ret i32 %0
  static int constantMethodHandle(int x) throws Throwable { return (int) IDENTITY.invokeExact(x); }

  // CHECK-LABEL: define {{.*}} @"Main.localThrow(Ljava.lang.RuntimeException;)I"
  // CHECK-NOT: @jaotThrow(
  // CHECK: {{^}}}
  static int localThrow(RuntimeException failure) {
    try {
      raise(failure);
      return 0;
    } catch (Throwable caught) {
      return 1;
    }
  }

  static void raise(RuntimeException failure) {
    if (failure != null)
      throw failure;
  }

  // Only the store into the older object marks a card.
  // LOWER-LABEL: define {{.*}} @"Main.barriers(LMain$Node;)V"
  // LOWER: store i8 1,
  // LOWER-NOT: store i8 1,
  // LOWER: {{^}}}
  static void barriers(Node older) {
    Node fresh = new Node();
    fresh.next = older;
    older.next = fresh;
  }

  // LOWER-LABEL: define {{.*}} @"Main.polls(J)J"
  // LOWER: @jaotPoll
  static long polls(long state) {
    while (state != 1)
      state = state % 2 == 0 ? state / 2 : 3 * state + 1;
    return state;
  }

  // The guard and the loads that it would have held back are all ahead of the loop.
  // CHECK-LABEL: define {{.*}} @"Main.sideExit(
  // CHECK: add <8 x i32>
  static void sideExit(Row row) {
    for (int i = 0; i < row.cells.length; i++)
      row.bump(i);
  }

  // The stages, their sinks and the lambdas are all gone.
  // CHECK-LABEL: define {{.*}} @"Main.fused(
  // CHECK-NOT: {{@jaot.new|ptr nest|@"java}}
  // CHECK: {{^}}}
  static int fused(int[] values) { return Arrays.stream(values).filter(x -> x > 0).map(x -> 3 * x).sum(); }

  static class Row {
    int[] cells = new int[70];
    void bump(int index) { cells[index] += 3; }
  }

  // LOWER-LABEL: define {{.*}} @"Main.recursion(I)I"
  // LOWER-NOT: @llvm.read_register
  // LOWER: br i1
  // LOWER: @jaotStackLimit
  static int recursion(int n) { return n < 2 ? n : recursion(n - 1) ^ 3 * recursion(n - 2); }

  static volatile int first, second;

  // The second store's fence serves both, and a lone thread needs none.
  // LOWER-LABEL: define {{.*}} @"Main.fences()V"
  // LOWER: store atomic i32 1, {{.*}} release
  // LOWER: @jaotIsAlone
  // LOWER-DAG: store atomic i32 2, {{.*}} release
  // LOWER-DAG: store atomic i32 2, {{.*}} seq_cst
  static void fences() {
    first = 1;
    second = 2;
  }

  static String name;

  // CHECK-LABEL: define {{.*}} @"Main.tableOfObjects(I)V"
  // CHECK: @"switch.table
  static void tableOfObjects(int key) {
    name = switch (key) {
      case 0 -> "zero";
      case 1 -> "one";
      case 2 -> "two";
      case 3 -> "three";
      default -> "many";
    };
  }

  public static void main(String[] args) {
    for (int key = 0; key < 5; key++) {
      tableOfObjects(key + args.length);
      System.out.println(name);
    }
    int[][] rows = {new int[70]};
    int[] ones = new int[70];
    Arrays.fill(ones, 1);
    vectorized(rows, ones, 0);
    Row row = new Row();
    sideExit(row);
    fences();
    System.out.println(row.cells[69] + " " + recursion(9) + " " + fused(row.cells) + " " + (first + second));
    Node node = new Node();
    barriers(node);
    System.out.println(scalars(500) + " " + partialEscape(1000) + kept + " " + guarded(node.next.next));
    System.out.println(iterate(new ArrayList<>(List.of(1, 2))) + " " + iterate(List.of(3, 4)) + " " + rows[0][69]);
    System.out.println(constantHandle(new AtomicReference<>()) + " " + localThrow(new RuntimeException()) + polls(27));
  }
}
