package java.util;

import jaot.patch.*;

@Patch("java.util.ListResourceBundle")
final class ListResourceBundlePatch {
  @Shadow private volatile Map<String, Object> lookup;

  @Original("loadLookup")
  private native void loadFromContents();

  static Map<String, Object> buildLookup(ListResourceBundle bundle) {
    var self = (ListResourceBundlePatch) (Object) bundle;
    self.loadFromContents();
    return self.lookup;
  }

  @Replace("Filling the root and English formats is a third of a program's first String.format.")
  private void loadLookup() {
    Map<String, Object> built = BuiltLookups.BY_CLASS.get(getClass());
    if (built != null)
      lookup = built;
    else
      loadFromContents();
  }
}

/** Initialized ahead, so the tables are in the snapshot. */
final class BuiltLookups {
  static final Map<Class<?>, Map<String, Object>> BY_CLASS = new HashMap<>();

  static {
    add(new sun.text.resources.cldr.FormatData());
    add(new sun.text.resources.cldr.FormatData_en());
  }

  private BuiltLookups() {}

  private static void add(ListResourceBundle bundle) {
    BY_CLASS.put(bundle.getClass(), ListResourceBundlePatch.buildLookup(bundle));
  }
}
