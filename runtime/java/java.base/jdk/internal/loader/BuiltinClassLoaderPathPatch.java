package jdk.internal.loader;

import jaot.patch.*;
import java.net.URL;

@Patch("jdk.internal.loader.BuiltinClassLoader")
public final class BuiltinClassLoaderPathPatch {
  @Shadow private URLClassPath ucp;

  /** Unlike appendClassPath, it does not ask the file system. */
  public static void addToClassPath(URL url) {
    ((BuiltinClassLoaderPathPatch) (Object) ClassLoaders.appClassLoader()).ucp.addURL(url);
  }
}
