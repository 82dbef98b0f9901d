package jdk.internal.misc;

import jaot.patch.*;
import java.util.Map;

@Patch("jdk.internal.misc.VM")
public final class VMPatch {
  @Shadow private static volatile int initLevel;
  @Shadow private static Map<String, String> savedProps;
  @Shadow private static long directMemory;
  @Shadow private static Boolean pageAlignDirectMemory;

  @Replace("The properties are made at their first use.")
  public static String getSavedProperty(String key) {
    return Machine.isBuildTime() ? System.getProperty(key) : lateSavedProps().get(key);
  }

  @Intercept(use = "jdk.internal.misc.VM.savedProps", in = "getSavedProperties", reason = "As above.")
  private static Map<String, String> lateSavedProps() {
    requireProperties();
    return savedProps;
  }

  @Intercept(use = "jdk.internal.misc.VM.directMemory", reason = "It is set with the properties.")
  private static long lateDirectMemory() {
    requireProperties();
    return directMemory;
  }

  @Intercept(use = "jdk.internal.misc.VM.pageAlignDirectMemory", reason = "It is set with the properties.")
  private static Boolean latePageAlignDirectMemory() {
    requireProperties();
    return pageAlignDirectMemory;
  }

  @Intercept(use = "jdk.internal.misc.VM.initLevel", in = "saveProperties", reason = "It runs after boot.")
  private static int levelWhenSavingProperties() {
    return 0;
  }

  public static void rewindToPhase3() {
    initLevel = 2;
  }

  /** Reads one that is not fixed, so that build time refuses. */
  private static void requireProperties() {
    System.getProperty("sun.nio.MaxDirectMemorySize");
  }
}
