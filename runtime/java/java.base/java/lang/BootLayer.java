package java.lang;

import jaot.patch.*;
import java.lang.module.Configuration;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleReference;
import java.lang.module.ResolvedModule;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import jdk.internal.access.SharedSecrets;
import jdk.internal.loader.BootLoader;
import jdk.internal.loader.ClassLoaderValue;
import jdk.internal.loader.ClassLoaders;
import jdk.internal.module.ModuleBootstrapPatch;
import jdk.internal.module.Modules;
import jdk.internal.module.ProgramModules;
import jdk.internal.module.ServicesCatalog;
import jdk.internal.module.ServicesCatalogPatch;

/** Turns the pack's boot layer, which has the JDK's default modules, into that of one program. */
final class BootLayer {
  private BootLayer() {}

  /** Adds the program's modules and the roots, and drops each JDK module that is not carried. */
  private static void rebuild(String[] carried, String[] roots) {
    var boot = (ModuleLayerBootPatch) (Object) ModuleLayer.boot();
    var resolved = new HashSet<>(ModuleLayer.boot().configuration().modules());
    var modules = new HashMap<String, Module>();
    Set<String> kept = Set.of(carried);
    for (Module module : ModuleLayer.boot().modules()) {
      if (kept.contains(module.getName()))
        modules.put(module.getName(), module);
      else if (!module.getDescriptor().provides().isEmpty())
        ServicesCatalogPatch.unregister(catalogOf(module.getClassLoader()), module);
    }

    Configuration added = ProgramModules.resolve(roots);
    if (added != null) {
      resolved.addAll(added.modules());
      define(added, modules);
    }
    boot.replaceModules(flatten(resolved, modules.keySet()), modules);
  }

  private static ServicesCatalog catalogOf(ClassLoader loader) {
    return loader == null ? BootLoader.getServicesCatalog() : ServicesCatalog.getServicesCatalog(loader);
  }

  /** Defines them in a child of the boot layer, the only way that there is, and moves them over. */
  private static void define(Configuration added, Map<String, Module> modules) {
    ModuleLayer child = ModuleLayer.boot().defineModules(added, ModuleBootstrapPatch.loadersFor(added));
    ((ModuleLayerBootPatch) (Object) child).unbind(ClassLoaders.appClassLoader());
    for (Module module : child.modules()) {
      ((ModuleBootPatch) (Object) module).moveToBootLayer();
      for (Module earlier : modules.values())
        exportQualified(earlier, module);
    }
    for (Module module : child.modules())
      modules.put(module.getName(), module);
  }

  private static void exportQualified(Module from, Module to) {
    for (ModuleDescriptor.Exports export : from.getDescriptor().exports()) {
      if (export.targets().contains(to.getName()))
        Modules.addExports(from, export.source(), to);
    }
  }

  /** One configuration with no parents, for the named ones of these modules. */
  private static Configuration flatten(Set<ResolvedModule> resolved, Set<String> names) {
    var references = new HashMap<String, ModuleReference>();
    var reads = new HashMap<String, Set<String>>();
    for (ResolvedModule module : resolved) {
      if (!names.contains(module.name()))
        continue;
      var read = new HashSet<String>();
      for (ResolvedModule other : module.reads())
        read.add(other.name());
      read.retainAll(names);
      references.put(module.name(), module.reference());
      reads.put(module.name(), read);
    }
    return SharedSecrets.getJavaLangModuleAccess().newConfiguration(new ProgramModules(references), reads);
  }
}

@Patch("java.lang.ModuleLayer")
final class ModuleLayerBootPatch {
  @Shadow private static ClassLoaderValue<List<ModuleLayer>> CLV;
  @Shadow private Configuration cf;
  @Shadow private Map<String, Module> nameToModule;
  @Shadow private volatile Set<Module> modules;
  @Shadow private volatile ServicesCatalog servicesCatalog;

  @Intercept(use = "java.lang.String.format", reason = "It can fail at build time, which has no default locale.")
  private static String formatInAnyLocale(String format, Object[] arguments) {
    return String.format(Locale.ROOT, format, arguments);
  }

  void replaceModules(Configuration configuration, Map<String, Module> byName) {
    cf = configuration;
    nameToModule = byName;
    modules = null;
    servicesCatalog = null;
  }

  void unbind(ClassLoader loader) {
    CLV.get(loader).remove((ModuleLayer) (Object) this);
  }
}

@Patch("java.lang.Module")
final class ModuleBootPatch {
  @Shadow private ModuleLayer layer;

  void moveToBootLayer() {
    layer = ModuleLayer.boot();
  }
}
