package jdk.internal.loader;

import jaot.patch.*;

@Patch("jdk.internal.loader.ClassLoaders")
final class ClassLoadersPatch {
  @Intercept(use = "java.lang.System.getProperty", reason = "The class path starts empty; see ProgramEntry.")
  private static String emptyProperty(String key) {
    return "";
  }
}

@Patch("jdk.internal.loader.BootLoader")
final class BootLoaderStartPatch {
  @Intercept(use = "jdk.internal.util.StaticProperty.javaHome", reason = "Only an exploded JDK uses it.")
  private static String noJavaHome() {
    return "";
  }

  @Replace("The JDK's native methods are part of the VM, so there is nothing to load.")
  public static void loadLibrary(String name) {}
}
