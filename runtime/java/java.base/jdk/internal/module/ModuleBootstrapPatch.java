package jdk.internal.module;

import jaot.patch.*;
import java.lang.module.Configuration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import jdk.internal.misc.Machine;

/** Applies the module options to a boot layer that already exists. */
@Patch("jdk.internal.module.ModuleBootstrap")
public final class ModuleBootstrapPatch {
  @Shadow
  private static native void loadModules(Configuration modules, Function<String, ClassLoader> loaders);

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

  /** Makes these modules known to the built-in loaders, and says which has each. */
  public static Function<String, ClassLoader> loadersFor(Configuration modules) {
    Function<String, ClassLoader> loaders = ModuleLoaderMap.mappingFunction(modules);
    loadModules(modules, loaders);
    return loaders;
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
