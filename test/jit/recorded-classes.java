// A hot class that a profiled run defined is compiled ahead. A later run uses that code only if it defines the
// same bytes, and its loaders give the same classes for the names in them.
// REQUIRES: compiled-jdk
// RUN: rm -rf %t && split-file %s %t && cd %t
// RUN: %javac -d app Main.java && %javac -d same plugin/*.java
// RUN: cp -r same helper && %javac -cp same -d helper other/Helper.java
// RUN: cp -r same base && %javac -cp same -d base other/Base.java
// RUN: cp -r same missing && rm missing/Helper.class
// RUN: %jaot -cp app Main --profile-generate -o counting && env JAOT_PROFILE=profile ./counting same
// RUN: %jaot -cp app Main --profile-use=profile -o main 2>&1 | count 0
// RUN: for folders in same helper base missing 'same same' 'helper same'; do \
// RUN:   %java -cp app Main $folders > expected && ./main $folders | diff expected - || exit 1; done
// RUN: env JAOT_OPTIONS='-Xstats -verbose:jit -Xverify-heap' ./main same 2>&1 | FileCheck %s --check-prefix=SAME
// RUN: env JAOT_OPTIONS='-Xstats -verbose:jit' ./main helper 2>&1 | FileCheck %s --check-prefix=OTHER

// A record that is no class is left out.
// RUN: sed '/^class Helper/s/%%ca%%fe/%%ca/' profile > damaged && not cmp -s profile damaged
// RUN: %jaot -cp app Main --profile-use=damaged -o main
// RUN: %java -cp app Main same > expected && ./main same | diff expected -

// SAME:  Plugin runs the code that was compiled from the profile
// SAME-NOT: {{[0-9][0-9][0-9][0-9]}} program
// OTHER: Plugin is interpreted: Helper is not the class that the profile saw
// OTHER: 100000 program {{.*}} Plugin.get()

//--- Main.java
import java.net.*;
import java.nio.file.Path;
import java.util.function.Supplier;

public class Main {
  public static void main(String[] folders) throws Exception {
    for (String folder : folders) {
      ClassLoader loader = new URLClassLoader(new URL[] {Path.of(folder).toUri().toURL()});
      Class<?> plugin = loader.loadClass("Plugin");
      System.gc();
      System.out.println((plugin.getClassLoader() == loader) + " " + (plugin.getModule() == loader.getUnnamedModule())
          + " " + plugin.getProtectionDomain().getCodeSource().getLocation().getPath().endsWith(folder + "/"));
      try {
        System.out.println(((Supplier<?>) plugin.getConstructor().newInstance()).get());
      } catch (NoClassDefFoundError e) {
        System.out.println(e + " " + e.getStackTrace()[0]);
      }
    }
  }
}

//--- plugin/Plugin.java
import java.util.function.*;

public class Plugin extends Base implements Supplier<String> {
  static { System.out.println("Plugin is initialized"); }
  static int runs;

  public String get() {
    System.out.println("run " + ++runs);
    Helper[] helpers = {new Helper()};
    IntUnaryOperator step = i -> helpers[0].step(i) + bias();
    if (runs > 1) return java.util.Arrays.toString((Unused[][]) new Object[0]) + (Supplier<Unused>) Unused::new;
    long sum = 0;
    for (int i = 0; i < 100_000; i++) sum += step.applyAsInt(i);
    ClassLoader loader = Plugin.class.getClassLoader();
    return sum + " " + (loader != null && helpers.getClass().getClassLoader() == loader
        && step.getClass().getClassLoader() == loader) + " " + new Throwable().getStackTrace()[0];
  }
}

//--- plugin/Unused.java
class Unused {}

//--- plugin/Base.java
public class Base {
  int bias() { return 1; }
}

//--- plugin/Helper.java
class Helper {
  int factor = 3;
  int step(int i) { return factor * i; }
}

//--- other/Base.java
public class Base {
  long shiftsTheLayout = 7;
  int bias() { return (int) shiftsTheLayout; }
}

//--- other/Helper.java
class Helper {
  int offset = 11, factor = 5;
  int step(int i) { return factor * i + offset; }
}
