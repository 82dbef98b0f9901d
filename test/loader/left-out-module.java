// A class of a module that the executable does not carry fails with the flag that adds it, and with it loads.
// RUN: rm -rf %t && %javac -d %t %s
// RUN: %jaot -cp %t Main -o %t/without && %t/without com.sun.jdi.Value java.util.Absent | FileCheck %s
// CHECK: com.sun.jdi.Value (its module is not in this executable; build it with --add-modules jdk.jdi)
// CHECK-NEXT: {{^}}java.util.Absent{{$}}
// RUN: %jaot -cp %t Main --add-modules jdk.jdi -o %t/with && %t/with com.sun.jdi.Value | FileCheck %s --check-prefix=WITH
// WITH: interface com.sun.jdi.Value

// RUN: env JAOT_OPTIONS=-verbose:class %t/with com.sun.jdi.Value | FileCheck %s --check-prefix=VERBOSE
// VERBOSE: [class,load] java.lang.Object source: snapshot
// VERBOSE: [class,load] com.sun.jdi.Value source: jrt:/jdk.jdi
class Main {
  public static void main(String[] args) {
    for (String name : args) {
      try {
        System.out.println(Class.forName(name));
      } catch (ClassNotFoundException e) {
        System.out.println(e.getMessage());
      }
    }
  }
}
