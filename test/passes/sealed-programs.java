// A program that cannot define classes calls its own methods with no guard. One that can keeps the guard, and
// meets the subclass that it defines.
// RUN: rm -rf %t && %javac -d %t/open %s && mkdir %t/sealed && cp %t/open/{Shapes,Shape,Sized}.class %t/sealed
// RUN: %jaot -cp %t/sealed Shapes --dump-after=types -o - | FileCheck %s --check-prefix=SEALED
// RUN: %jaot -cp %t/open Shapes --dump-after=types -o - | FileCheck %s --check-prefix=OPEN
// RUN: %compare %s
import java.lang.classfile.ClassFile;
import java.lang.constant.*;
import java.lang.invoke.MethodHandles;

interface Sized { int size(); }

class Shape implements Sized {
  public int size() { return 7; }
}

class Shapes {
  // SEALED-LABEL: define {{.*}} @"Shapes.total(
  // SEALED-NOT: @jaot.classof
  // SEALED: {{^}}}
  // OPEN-LABEL: define {{.*}} @"Shapes.total(
  // OPEN: @jaot.classof
  // OPEN: (ptr nest
  static int total(Shape[] shapes) {
    int sum = 0;
    for (Shape shape : shapes)
      sum = 3 * sum + shape.size();
    return sum;
  }

  // Any object may be passed for an interface, so this test stays.
  // SEALED-LABEL: define {{.*}} @"Shapes.sizeOf(
  // SEALED-NOT: (ptr nest
  // SEALED: @jaotThrowNotImplemented
  // SEALED-NOT: (ptr nest
  // SEALED: {{^}}}
  static int sizeOf(Sized sized) { return sized.size(); }

  public static void main(String[] args) { System.out.println(total(new Shape[] {new Shape()})); }
}

class Main {
  public static void main(String[] args) throws Exception {
    ClassDesc shape = ClassDesc.of("Shape");
    byte[] bytes = ClassFile.of().build(ClassDesc.of("Late"), type -> type.withSuperclass(shape)
        .withMethodBody("<init>", ConstantDescs.MTD_void, 0,
                        code -> code.aload(0).invokespecial(shape, "<init>", ConstantDescs.MTD_void).return_())
        .withMethodBody("size", MethodTypeDesc.of(ConstantDescs.CD_int), ClassFile.ACC_PUBLIC,
                        code -> code.bipush(100).ireturn()));
    Shape late = (Shape) MethodHandles.lookup().defineClass(bytes).getDeclaredConstructor().newInstance();
    System.out.println(Shapes.total(new Shape[] {new Shape(), late, late, new Shape()}) + " " + Shapes.sizeOf(late));
  }
}
