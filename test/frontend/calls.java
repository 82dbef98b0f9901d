// References are resolved at compile time, and each kind of call takes the cheapest form that is proved right.
// RUN: rm -rf %t && %javac -d %t %s
// RUN: %jaot -cp %t Main --emit=llvm --dump-after=frontend -o %t/front.ll && FileCheck %s < %t/front.ll
// RUN: %jaot -cp %t Main -O0 --emit=llvm --dump-after=types -o %t/types.ll
// RUN: FileCheck %s --check-prefix=TYPES < %t/types.ll
// RUN: %compare %s --jaot-flags=-O0
import java.util.function.IntSupplier;

class Base {
  int size = 3;
  int inherited() { return size; }
  int overridden() { return 1; }
  final int fixed() { return 2; }
}

class Derived extends Base {
  int overridden() { return super.overridden() + 10; }
}

class Noisy {
  static int count = System.out.append("initialized\n") == null ? 0 : 7;
  static int get() { return count; }
}

class Quiet {
  static final int[] TABLE = {4, 5};
  static int get() { return 4; }
}

class Main {
  // CHECK-LABEL: define {{.*}} @"Main.initialization()I"
  // CHECK-NOT: jaot.initialize
  // CHECK: call i32 @"Quiet.get()I"()
  // CHECK: call void @jaot.initialize(i32 [[NOISY:[0-9]+]])
  // CHECK-NEXT: call i32 @"Noisy.get()I"()
  // TYPES-LABEL: define {{.*}} @"Main.initialization()I"
  // TYPES: @jaot.initialize
  // TYPES-NOT: @jaot.initialize
  // TYPES: ret i32
  static int initialization() { return Quiet.get() + Noisy.get() + Noisy.count; }

  // CHECK-LABEL: define {{.*}} @"Main.dispatch(LDerived;Ljava.util.function.IntSupplier;)I"
  // CHECK: call i32 @"Base.fixed()I"(
  // CHECK: call i32 @"dispatch Derived Base.inherited()I"(
  // CHECK: call i32 @"dispatch java/util/function/IntSupplier java.util.function.IntSupplier.getAsInt()I"(
  // CHECK: getelementptr inbounds i8, ptr addrspace(1) %0, i64 8
  // TYPES-LABEL: define {{.*}} @"Main.dispatch(LDerived;Ljava.util.function.IntSupplier;)I"
  // TYPES: call i32 @jaot.classof(
  // TYPES: [[SLOT:%.*]] = load i32, {{.*}} !invariant.load
  // TYPES: call i32 %{{.*}}(ptr nest inttoptr
  // TYPES: call i32 @jaotInvokeInterface(ptr nest inttoptr
  static int dispatch(Derived object, IntSupplier supplier) {
    return object.fixed() + object.inherited() + supplier.getAsInt() + object.size;
  }

  // CHECK-LABEL: define {{.*}} @"Main.linkedAhead(I)Ljava.lang.String;"
  // CHECK-NOT: jaot.execute
  // CHECK: ret ptr
  static String linkedAhead(int value) {
    IntSupplier captured = () -> value;
    return "got " + captured.getAsInt();
  }

  public static void main(String[] args) {
    System.out.println("started");
    System.out.println(initialization() + " " + dispatch(new Derived(), () -> 100) + " " + linkedAhead(9));
    System.out.println(new Derived().overridden() + Quiet.TABLE[1]);
  }
}
