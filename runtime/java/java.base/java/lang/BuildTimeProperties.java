package java.lang;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Properties;
import java.util.Set;
import jdk.internal.misc.Unsafe;

/** Stands for the system properties at build time, when only the fixed ones may be read. */
final class BuildTimeProperties extends Properties {
  private static final long serialVersionUID = 1;

  /** Those of UnsetProperties.def that a class has read, and so will never read again. */
  private static Set<String> takenAsUnset;

  /** No constructor runs, so whatever is not overridden here throws. */
  static Properties create() {
    try {
      return (Properties) Unsafe.getUnsafe().allocateInstance(BuildTimeProperties.class);
    } catch (InstantiationException impossible) {
      throw new InternalError(impossible);
    }
  }

  private static native String fixedProperty(String key);

  @Override
  public String getProperty(String key) {
    var version = new HashMap<String, String>();
    VersionProps.init(version);
    String value = version.containsKey(key) ? version.get(key) : fixedProperty(key);
    if (value == null && !isSetByTheVm(key)) {
      if (takenAsUnset == null)
        takenAsUnset = new HashSet<>();
      takenAsUnset.add(key);
    }
    return value;
  }

  /** The launcher's own properties, and the two that initPhase3 reads again. */
  private static boolean isSetByTheVm(String key) {
    return key.startsWith("jdk.module.") || key.startsWith("sun.java.") || key.equals("java.security.manager")
        || key.equals("java.system.class.loader");
  }

  static void warnIfTooLate(String key) {
    if (takenAsUnset.contains(key)) {
      System.err.println("jaot: warning: the property " + key
          + " has no effect: the JDK read it when this executable was built");
    }
  }

  @Override
  public Object get(Object key) {
    return getProperty((String) key);
  }

  @Override
  public Object remove(Object key) {
    return get(key);
  }
}
