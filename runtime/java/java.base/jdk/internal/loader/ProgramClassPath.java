package jdk.internal.loader;

import jaot.patch.*;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URL;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Manifest;
import sun.net.www.ParseUtil;

/** The class path inside the executable, for the classes that the VM defines without opening it. */
final class ProgramClassPath {
  private static final List<ProgramClassPath> ENTRIES = new ArrayList<>();

  private final URL url;
  private final Manifest manifest;

  private ProgramClassPath(URL url, Manifest manifest) {
    this.url = url;
    this.manifest = manifest;
  }

  /** A folder's path ends in a slash. */
  @SuppressWarnings("deprecation")
  private static void add(String path, byte[] manifest) throws IOException {
    var url = new URL("file", "", ParseUtil.encodePath(path));
    ENTRIES.add(new ProgramClassPath(
        url, manifest.length == 0 ? null : new Manifest(new ByteArrayInputStream(manifest))));
    ((BuiltinClassLoaderPathPatch) (Object) ClassLoaders.appClassLoader()).addToClassPath(url);
  }

  private static CodeSource prepare(int origin, String packageName) {
    ProgramClassPath entry = ENTRIES.get(origin);
    var loader = (BuiltinClassLoader) ClassLoaders.appClassLoader();
    if (!packageName.isEmpty())
      loader.defineOrCheckPackage(packageName, entry.manifest, entry.url);
    return new CodeSource(entry.url, (CodeSigner[]) null);
  }
}

@Patch("jdk.internal.loader.BuiltinClassLoader")
final class BuiltinClassLoaderPathPatch {
  @Shadow private URLClassPath ucp;

  void addToClassPath(URL url) {
    ucp.addURL(url);
  }
}
