package java.lang.reflect;

import jaot.patch.Intercept;
import jaot.patch.Patch;
import java.security.ProtectionDomain;
import java.util.List;
import jdk.internal.access.JavaLangAccess;

/** Keeps the builder's checks, names and modules, and takes a class that was compiled ahead where there is one. */
@Patch("java.lang.reflect.Proxy$ProxyBuilder")
final class ProxyBuilderPatch {
  @Intercept(use = "java.lang.reflect.ProxyGenerator.generateProxyClass", reason = "The class may exist already.")
  private static byte[] generateUnlessPrepared(ClassLoader loader, String name, List<Class<?>> interfaces, int access) {
    if (PreparedProxies.adopt(loader, name, interfaces))
      return null;
    return ProxyGenerator.generateProxyClass(loader, name, interfaces, access);
  }

  @Intercept(use = "jdk.internal.access.JavaLangAccess.defineClass", reason = "The class may exist already.")
  private static Class<?> defineUnlessPrepared(JavaLangAccess language, ClassLoader loader, String name, byte[] bytes,
      ProtectionDomain domain, String source) throws ClassNotFoundException {
    return bytes == null ? Class.forName(name, false, loader) : language.defineClass(loader, name, bytes, domain, source);
  }
}
