package jdk.internal.loader;

import jaot.patch.*;

@Patch("jdk.internal.loader.BuiltinClassLoader")
final class BuiltinClassLoaderPatch {
  @Intercept(use = "java.lang.ClassNotFoundException.<init>", in = "loadClass",
      reason = "A class of a module that the executable does not carry names the flag that adds it.")
  private static ClassNotFoundException notFound(String name) {
    return new ClassNotFoundException(name.concat(explainAbsence(name)));
  }

  private static native String explainAbsence(String name);
}
