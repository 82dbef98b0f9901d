package jdk.internal.module;

import java.io.IOException;
import java.lang.module.Configuration;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the modules of the program, which the compiler describes since no file may be opened. */
public final class ProgramModules implements ModuleFinder {
  private static final Map<String, ModuleReference> DESCRIBED = new HashMap<>();

  private final Map<String, ModuleReference> references;

  public ProgramModules(Map<String, ModuleReference> references) {
    this.references = references;
  }

  @Override
  public Optional<ModuleReference> find(String name) {
    return Optional.ofNullable(references.get(name));
  }

  @Override
  public Set<ModuleReference> findAll() {
    return Set.copyOf(references.values());
  }

  /** A child of the boot configuration with the described modules and the roots; null if it has all. */
  public static Configuration resolve(String[] roots) {
    Configuration boot = ModuleLayer.boot().configuration();
    var missing = new HashSet<>(DESCRIBED.keySet());
    ModuleFinder system = new ProgramModules(Map.of());
    for (String root : roots) {
      if (boot.findModule(root).isEmpty())
        missing.add(root);
    }
    if (missing.size() > DESCRIBED.size())
      system = SystemModuleFinders.of(SystemModuleFinders.allSystemModules());
    return missing.isEmpty() ? null : boot.resolve(new ProgramModules(DESCRIBED), system, missing);
  }

  private static void addExplicit(String path, String[] packages, byte[] moduleInfo) throws URISyntaxException {
    Set<String> legal = legalNames(packages);
    add(path, ModuleDescriptor.read(ByteBuffer.wrap(moduleInfo), () -> legal));
  }

  /** Each of {@code services} is a service's name and then those of its providers, between spaces. */
  private static void addAutomatic(String path, String[] packages, String name, String version, String mainClass,
      String[] services) throws URISyntaxException {
    ModuleDescriptor.Builder builder = ModuleDescriptor.newAutomaticModule(name).packages(legalNames(packages));
    try {
      builder.version(version);
    } catch (IllegalArgumentException unreadable) {
      // As in `java`, the module then has no version.
    }
    if (Checks.isClassName(mainClass) && mainClass.indexOf('.') > 0)
      builder.mainClass(mainClass);
    for (String service : services) {
      List<String> words = Arrays.asList(service.split(" "));
      builder.provides(words.getFirst(), words.subList(1, words.size()));
    }
    add(path, builder.build());
  }

  private static Set<String> legalNames(String[] packages) {
    var legal = new HashSet<String>();
    for (String name : packages) {
      if (Checks.isPackageName(name))
        legal.add(name);
    }
    return legal;
  }

  private static void add(String path, ModuleDescriptor descriptor) throws URISyntaxException {
    DESCRIBED.put(descriptor.name(), new EmbeddedModule(descriptor, new URI("file", "", path, null, null)));
  }
}

final class EmbeddedModule extends ModuleReference {
  EmbeddedModule(ModuleDescriptor descriptor, URI location) {
    super(descriptor, location);
  }

  @Override
  public ModuleReader open() throws IOException {
    var attributes = new ModuleInfo.Attributes(descriptor(), null, null, null);
    URI location = location().orElseThrow();
    return (location.getPath().endsWith("/")
        ? ModuleReferences.newExplodedModule(attributes, null, Path.of(location))
        : ModuleReferences.newJarModule(attributes, null, Path.of(location))).open();
  }
}
