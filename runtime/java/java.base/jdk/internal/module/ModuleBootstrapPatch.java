package jdk.internal.module;

import jaot.patch.*;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jdk.internal.misc.Machine;

/** Applies the module options to a boot layer that already exists. */
@Patch("jdk.internal.module.ModuleBootstrap")
final class ModuleBootstrapPatch {
  @Shadow
  private static native void addExtraExportsOrOpens(
      ModuleLayer layer, Map<String, List<String>> targets, boolean opens);

  @Shadow
  private static native void addEnableNativeAccess(ModuleLayer layer, Set<String> names, boolean shouldWarn);

  @Original("warn")
  private static native void warnAtRunTime(String message);

  @Replace("There is no System.err at build time.")
  static void warn(String message) {
    if (Machine.isBuildTime())
      Machine.warn(message);
    else
      warnAtRunTime(message);
  }

  /** Takes "module/package=target[,target]". */
  private static void exportOrOpen(String value, boolean opens) {
    int split = value.indexOf('=');
    addExtraExportsOrOpens(ModuleLayer.boot(),
        Map.of(value.substring(0, split), List.of(value.substring(split + 1).split(","))), opens);
  }

  private static void enableNativeAccess(String names) {
    addEnableNativeAccess(ModuleLayer.boot(), Set.copyOf(List.of(names.split(","))), true);
  }
}
