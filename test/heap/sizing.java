// The heap follows the live set: it starts small, starts no thread, gives memory back, and fits an
// address-space limit. Its logs say what it did.
// RUN: rm -rf %t && %javac -d %t %s && %jaot -cp %t Main -o %t/main
// RUN: env JAOT_OPTIONS='-verbose:gc -Xstats' %t/main 2>&1 | FileCheck %s
// CHECK-NOT: Pause
// CHECK: threads at the start: 1
// CHECK: [info][gc] GC(0) Pause Young (Allocation Failure) 4M->{{[0-9]+}}M({{[0-9]+}}M) {{[0-9.]+}}ms
// CHECK: resident with 200 MB live: true
// CHECK: Pause Full (System.gc())
// CHECK: resident once it has died: true
// CHECK: heap: 2{{[0-9][0-9]\.[0-9]}} MB allocated
// CHECK-NEXT: young collections: {{[0-9]+}}, {{.*}} 99th percentile
// CHECK-NEXT: full collections:

// RUN: sh -c 'ulimit -v 1000000 && JAOT_OPTIONS=-Xmx20g %t/main fill' | FileCheck %s --check-prefix=LIMIT
// LIMIT: java.lang.OutOfMemoryError: Java heap space, after at least 300 MB: true
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

class Main {
  static final Object[] table = new Object[50_000];

  static long residentMegabytes() throws IOException {
    return Long.parseLong(Files.readString(Path.of("/proc/self/statm")).split(" ")[1]) * 4096 >> 20;
  }

  static void fill() {
    int count = 0;
    try {
      for (; ; count++) table[count] = new byte[1 << 20];
    } catch (OutOfMemoryError e) {
      Arrays.fill(table, null);
      System.out.println(e + ", after at least 300 MB: " + (count >= 300));
    }
  }

  public static void main(String[] args) throws IOException {
    if (args.length > 0) {
      fill();
      return;
    }
    residentMegabytes();
    System.out.println("threads at the start: " + new File("/proc/self/task").list().length);
    Arrays.setAll(table, i -> new byte[4200]);
    long full = residentMegabytes();
    System.out.println("resident with 200 MB live: " + (full > 200 && full < 300));
    Arrays.fill(table, null);
    System.gc();
    System.out.println("resident once it has died: " + (residentMegabytes() < 80));
  }
}
