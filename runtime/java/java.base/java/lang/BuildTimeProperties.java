package java.lang;

import java.util.HashMap;
import java.util.Properties;
import jdk.internal.misc.Unsafe;

/** Stands for the system properties at build time, when only the fixed ones may be read. */
final class BuildTimeProperties extends Properties {
  private static final long serialVersionUID = 1;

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
    return version.containsKey(key) ? version.get(key) : fixedProperty(key);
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
