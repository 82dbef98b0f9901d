// Code made at run time lets its classes unload, tells namesakes apart, shows up in a perf map, and is never
// writable. Where the system forbids it, the program is interpreted.
// RUN: rm -rf %t && split-file %s %t && cd %t
// RUN: %javac -d app Main.java && %javac -cp app -d one one/Plugin.java && %javac -cp app -d two two/Plugin.java
// RUN: %jaot -cp app Main --jit -o main
// RUN: env JAOT_OPTIONS='-Xbatch -Xjit-threshold=20 -Xperf-map' ./main | FileCheck %s --check-prefixes=CHECK,MAP
// RUN: ./main | FileCheck %s
// RUN: %cc forbid.c -o forbid
// RUN: env JAOT_OPTIONS='-Xbatch -verbose:jit' ./forbid ./main 2> log | FileCheck %s
// RUN: FileCheck %s --check-prefix=FORBIDDEN < log
// RUN: env JAOT_OPTIONS='-Xint -Xstats' ./main 30000000 2>&1 | FileCheck %s --check-prefix=ADVICE

// CHECK:      one: 60000, two: 100000, one calling two: 160000
// CHECK-NEXT: unloaded: true
// CHECK-NEXT: again: 60000
// CHECK-NEXT: writable code: false
// MAP:        {{^1[0-3][0-9a-f]+ [0-9a-f]+}} int Plugin.applyAsInt(int) [optimized
// FORBIDDEN:  going on without the compiler: cannot make executable memory
// ADVICE:     note: the interpreter made {{[0-9]+}} million calls and loop iterations, {{.*}} in int Plugin.
// ADVICE:     --jit{{.*}}--profile-generate

//--- Main.java
import java.lang.ref.WeakReference;
import java.nio.file.*;
import java.util.function.IntUnaryOperator;

public class Main {
  static class Loader extends ClassLoader {
    IntUnaryOperator load(String folder, IntUnaryOperator next) throws Exception {
      byte[] bytes = Files.readAllBytes(Path.of(folder, "Plugin.class"));
      return (IntUnaryOperator) defineClass(null, bytes, 0, bytes.length).getConstructors()[0].newInstance(next);
    }
  }

  static int turns = 20_000;

  static WeakReference<Object> runPlugins() throws Exception {
    IntUnaryOperator two = new Loader().load("two", null);
    IntUnaryOperator one = new Loader().load("one", null), both = new Loader().load("one", two);
    System.out.println("one: " + one.applyAsInt(turns) + ", two: " + two.applyAsInt(turns)
        + ", one calling two: " + both.applyAsInt(turns));
    return new WeakReference<>(two.getClass());
  }

  public static void main(String[] args) throws Exception {
    if (args.length > 0) {
      new Loader().load("one", null).applyAsInt(Integer.parseInt(args[0]));
      return;
    }
    WeakReference<Object> plugin = runPlugins();
    for (int i = 0; i < 5 && plugin.get() != null; i++) System.gc();
    System.out.println("unloaded: " + (plugin.get() == null));
    System.out.println("again: " + new Loader().load("one", null).applyAsInt(turns));
    System.out.println("writable code: " + Files.readString(Path.of("/proc/self/maps")).contains(" rwx"));
    Path map = Path.of("/tmp/perf-" + ProcessHandle.current().pid() + ".map");
    if (Files.exists(map)) System.out.print(Files.readString(map));
    Files.deleteIfExists(map);
  }
}

//--- one/Plugin.java
public class Plugin implements java.util.function.IntUnaryOperator {
  static final int[] STEP = {3};
  final java.util.function.IntUnaryOperator next;
  int total;

  public Plugin(java.util.function.IntUnaryOperator next) { this.next = next; }
  int step() { return STEP[0]; }

  public int applyAsInt(int turns) {
    total = 0;
    for (int i = 0; i < turns; i++) total += step() + (next == null ? 0 : next.applyAsInt(1));
    return total;
  }
}

//--- two/Plugin.java
public class Plugin implements java.util.function.IntUnaryOperator {
  static final int[] STEP = {5};
  int total;

  public Plugin(java.util.function.IntUnaryOperator next) {}
  int step() { return STEP[0]; }

  public int applyAsInt(int turns) {
    total = 0;
    for (int i = 0; i < turns; i++) total += step();
    return total;
  }
}

//--- forbid.c
// Runs a program that may make no memory executable, as systemd's MemoryDenyWriteExecute does.
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

int main(int argc, char **argv) {
  struct sock_filter rules[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mprotect, 0, 3),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[2])),
      BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, PROT_EXEC, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  };
  struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter))
    return 2;
  return execv(argv[1], argv + 1);
}
