// Edits that add members, lambdas and classes move other things, or change what is proved of them. After each,
// a build with a warm cache gives the bytes that one with no cache does.
// RUN: rm -rf %t && mkdir %t && cd %t && export XDG_CACHE_HOME=%t/cache
// DEFINE: %{on} = nothing
// DEFINE: %{check} = sed 's|/[*]%{on} \(.*\)[*]/|\1|' %s > Main.java && rm -rf classes && %javac -d classes Main.java \
// DEFINE:   && %jaot -cp classes Main -o warm && env XDG_CACHE_HOME=/dev/null %jaot -cp classes Main -o cold \
// DEFINE:   && cmp warm cold && ./warm >> outputs
// RUN: %{check}
// REDEFINE: %{on} = field
// RUN: %{check}
// REDEFINE: %{on} = subclass
// RUN: %{check}
// REDEFINE: %{on} = lambda
// RUN: %{check}
// REDEFINE: %{on} = constant
// RUN: %{check}
// REDEFINE: %{on} = impure
// RUN: %{check}
// REDEFINE: %{on} = override
// RUN: %{check}
// RUN: FileCheck %s --match-full-lines < outputs
// CHECK: 9 4 7 9
// CHECK-NEXT: 9 4 7 9
// CHECK-NEXT: 1 4 7 9
// CHECK-NEXT: 9 8 7 9
// CHECK-NEXT: 9 4 70 9
// CHECK-NEXT: 9 4 7 9
// CHECK-NEXT: 9 4 7 25
import java.util.function.IntUnaryOperator;

class Shape {
  /*field long before; int virtual() { return 0; }*/
  int side = 3;

  int area() { return side * side; }
}

/*subclass class Dot extends Shape { int area() { return 1; } }*/

class Square extends Shape {
  /*override int area() { return 25; }*/
}

record Limit(int most) {}

class Source {
  static final Limit LIMIT = new Limit(7 /*constant * 10*/);
  /*impure static final long STARTED = System.nanoTime();*/

  static Shape shape() {
    /*subclass if (LIMIT != null) return new Dot();*/
    return new Shape();
  }

  static IntUnaryOperator step() {
    /*lambda if (LIMIT != null) return x -> x * 4;*/
    return x -> x + 2;
  }
}

class Main {
  static Shape shape;
  static IntUnaryOperator step;

  static String describe() { return shape.area() + " " + step.applyAsInt(2) + " " + Source.LIMIT.most(); }

  static int exact() { return new Square().area(); }

  public static void main(String[] args) {
    shape = Source.shape();
    step = Source.step();
    System.out.println(describe() + " " + exact());
  }
}
