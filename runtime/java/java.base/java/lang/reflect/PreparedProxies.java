package java.lang.reflect;

import java.util.Arrays;
import java.util.List;

/**
 * Proxy classes that were generated at build time, and so are compiled. A proxy's name and module depend on which
 * others came before it, so each stays a hidden class until a program asks for its interfaces.
 */
final class PreparedProxies {
  private static Class<?>[] prepared;

  private PreparedProxies() {}

  static boolean adopt(ClassLoader loader, String name, List<Class<?>> interfaces) {
    if (prepared == null)
      return false;
    for (Class<?> candidate : prepared) {
      if (candidate.getClassLoader() == loader && interfaces.equals(Arrays.asList(candidate.getInterfaces())))
        return rename(candidate, name);
    }
    return false;
  }

  /** Makes it an ordinary class of its loader, unless it is one already or the name is taken. */
  private static native boolean rename(Class<?> hidden, String name);

  // The rest is for the compiler; see analysis/PrepareProxies.cpp.

  private static byte[] generate(Class<?>[] interfaces) {
    String name = "$Proxy";
    int access = Modifier.PUBLIC | Modifier.FINAL;
    for (Class<?> each : interfaces) {
      if (!Modifier.isPublic(each.getModifiers())) {
        name = each.getPackageName().isEmpty() ? "$Proxy" : each.getPackageName() + ".$Proxy";
        access = Modifier.FINAL;
      }
    }
    return ProxyGenerator.generateProxyClass(null, name, List.of(interfaces), access);
  }

  private static void add(Class<?> hidden) {
    prepared = prepared == null ? new Class<?>[1] : Arrays.copyOf(prepared, prepared.length + 1);
    prepared[prepared.length - 1] = hidden;
  }
}
