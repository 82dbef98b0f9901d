package java.lang;

import jaot.patch.*;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.Attributes;
import java.util.jar.Attributes.Name;
import java.util.jar.Manifest;
import jdk.internal.loader.BuiltinClassLoaderPathPatch;
import jdk.internal.loader.ClassLoaders;
import jdk.internal.loader.SignedJar;
import sun.net.www.ParseUtil;

/** A jar or folder inside the executable, whose classes the VM defines without opening it. */
final class ProgramEntry {
  private static final List<ProgramEntry> ALL = new ArrayList<>();

  private final CodeSource source;
  private final boolean isModule;
  private final byte[] manifestBytes;
  private Manifest manifest;

  private ProgramEntry(URL url, boolean isModule, byte[] manifestBytes) {
    this.source = !isModule && SignedJar.mayBeSigned(manifestBytes)
        ? new SignedJar(url)
        : new CodeSource(url, (CodeSigner[]) null);
    this.isModule = isModule;
    this.manifestBytes = manifestBytes;
  }

  /** A folder's path ends in a slash. */
  @SuppressWarnings("deprecation")
  private static void add(String path, boolean isModule, byte[] manifest) throws MalformedURLException {
    var url = new URL("file", "", ParseUtil.encodePath(path));
    ALL.add(new ProgramEntry(url, isModule, manifest));
    if (!isModule)
      BuiltinClassLoaderPathPatch.addToClassPath(url);
  }

  /** Notes the package of a class that is about to be defined, and returns the class's code source. */
  private static CodeSource prepare(int origin, String packageName) {
    ProgramEntry entry = ALL.get(origin);
    var loader = (ClassLoaderPackagePatch) (Object) ClassLoaders.appClassLoader();
    if (!entry.isModule && !packageName.isEmpty() && !loader.hasPackage(packageName))
      loader.addPackage(new ProgramPackage(packageName, entry));
    return entry.source;
  }

  Package definePackage(String name) {
    String section = name.replace('.', '/') + "/";
    return new Package(name, attribute(section, Name.SPECIFICATION_TITLE),
        attribute(section, Name.SPECIFICATION_VERSION), attribute(section, Name.SPECIFICATION_VENDOR),
        attribute(section, Name.IMPLEMENTATION_TITLE), attribute(section, Name.IMPLEMENTATION_VERSION),
        attribute(section, Name.IMPLEMENTATION_VENDOR),
        "true".equalsIgnoreCase(attribute(section, Name.SEALED)) ? source.getLocation() : null,
        ClassLoaders.appClassLoader());
  }

  private synchronized String attribute(String section, Name name) {
    if (manifest == null) {
      try {
        manifest = new Manifest(new ByteArrayInputStream(manifestBytes));
      } catch (IOException malformed) {
        manifest = new Manifest();
      }
    }
    Attributes own = manifest.getAttributes(section);
    return (own != null && own.containsKey(name) ? own : manifest.getMainAttributes()).getValue(name);
  }
}

/** Becomes a Package when someone asks, so that most manifests are never parsed. */
final class ProgramPackage extends NamedPackage {
  final ProgramEntry entry;

  ProgramPackage(String name, ProgramEntry entry) {
    super(name, ClassLoaders.appClassLoader().getUnnamedModule());
    this.entry = entry;
  }
}

@Patch("java.lang.ClassLoader")
final class ClassLoaderPackagePatch {
  @Shadow private ConcurrentHashMap<String, NamedPackage> packages;

  @Original("toPackage")
  private native Package toPlainPackage(String name, NamedPackage known, Module module);

  @Replace("The program's packages take their versions from a manifest.")
  private Package toPackage(String name, NamedPackage known, Module module) {
    return known instanceof ProgramPackage stored
        ? stored.entry.definePackage(name)
        : toPlainPackage(name, known, module);
  }

  boolean hasPackage(String name) {
    return packages.containsKey(name);
  }

  void addPackage(NamedPackage added) {
    packages.putIfAbsent(added.packageName(), added);
  }
}
