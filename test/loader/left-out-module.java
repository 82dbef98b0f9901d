// A class of a module that the executable does not carry fails with the flag that adds it, and with it loads.
// RUN: rm -rf %t && %javac -d %t %s
// RUN: %jaot -cp %t Main -o %t/without && %t/without java.sql.Date java.util.Absent | FileCheck %s
// CHECK: java.sql.Date (its module is not in this executable; build it with --add-modules java.sql)
// CHECK-NEXT: {{^}}java.util.Absent{{$}}
// RUN: %jaot -cp %t Main --add-modules java.sql -o %t/with && %t/with java.sql.Date | FileCheck %s --check-prefix=WITH
// WITH: class java.sql.Date

// RUN: env JAOT_OPTIONS=-verbose:class %t/with java.sql.Date | FileCheck %s --check-prefix=VERBOSE
// VERBOSE: [class,load] java.lang.Object source: snapshot
// VERBOSE: [class,load] java.sql.Date source: jrt:/java.sql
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
