// Compiling never lets a program's code touch the machine or hold up the build. It all happens at run time instead.
// RUN: rm -rf %t && %javac -d %t %s && cd %t
// RUN: (ulimit -v 4000000; %jaot Main.class -O0 -verbose:init -o main 2> log) && not ls written started
// RUN: sort log | FileCheck %s
// CHECK: [left for run time] Hoards: allocates too much
// CHECK: [left for run time] Recurses: recurses too deeply
// CHECK: [left for run time] Spins: takes too long
// CHECK: [left for run time] Starts:
// CHECK: [left for run time] Stops:
// CHECK: [left for run time] Writes:
// RUN: ./main Writes Starts && ls written started
import java.nio.file.*;
import java.util.*;

class Main {
  public static void main(String[] args) throws Exception {
    for (String name : args)
      Class.forName(name);
  }
}

class Writes {
  static {
    try { Files.createFile(Path.of("written")); } catch (Throwable ignored) {}
  }
}

class Starts {
  static {
    try { new ProcessBuilder("touch", "started").start().waitFor(); } catch (Throwable ignored) {}
  }
}

class Stops {
  static { Runtime.getRuntime().halt(3); }
}

class Spins {
  static {
    for (int turn = 0; turn >= 0;)
      try { turn ^= 1; } catch (Throwable ignored) {}
  }
}

class Recurses {
  static int depth = descend();
  static int descend() {
    try { return descend() + 1; } catch (StackOverflowError e) { return 0; }
  }
}

class Hoards {
  static List<long[]> hoard = new ArrayList<>();
  static {
    try {
      for (;;)
        hoard.add(new long[1 << 20]);
    } catch (OutOfMemoryError e) {
      hoard = null;
    }
  }
}
