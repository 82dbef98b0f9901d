package sun.util.resources;

import jaot.patch.Intercept;
import jaot.patch.Patch;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.ResourceBundle;
import jdk.internal.access.JavaUtilResourceBundleAccess;
import jdk.internal.access.SharedSecrets;

@Patch("sun.util.resources.Bundles")
final class BundlesPatch {
  @Intercept(use = "jdk.internal.access.JavaUtilResourceBundleAccess.newResourceBundle",
      reason = "Filling a bundle's table is most of the cost of a program's first number or date.")
  private static ResourceBundle preparedOrNew(JavaUtilResourceBundleAccess access, Class<? extends ResourceBundle> type) {
    ResourceBundle prepared = PreparedBundles.take(type);
    return prepared != null ? prepared : access.newResourceBundle(type);
  }
}

/** Root and English bundles that were filled at build time. Facilities.def says for which programs. */
final class PreparedBundles {
  private static Map<Class<?>, ResourceBundle> prepared;

  private PreparedBundles() {}

  /** The caller gives the bundle a parent, so it is handed out only once. */
  static synchronized ResourceBundle take(Class<?> type) {
    return prepared == null ? null : prepared.remove(type);
  }

  private static void prepareFormats() {
    prepare("sun.text.resources.FormatData", "sun.text.resources.cldr.FormatData", "sun.text.resources.cldr.FormatData_en");
  }

  private static void prepareZoneNames() {
    prepare("sun.util.resources.TimeZoneNames", "sun.util.resources.cldr.TimeZoneNames",
        "sun.util.resources.cldr.TimeZoneNames_en");
  }

  private static void prepare(String... names) {
    if (prepared == null)
      prepared = new IdentityHashMap<>();
    for (String name : names) {
      var type = Class.forName(Object.class.getModule(), name).asSubclass(ResourceBundle.class);
      ResourceBundle bundle = SharedSecrets.getJavaUtilResourceBundleAccess().newResourceBundle(type);
      bundle.containsKey(name); // Any question fills the table.
      prepared.put(type, bundle);
    }
  }
}
