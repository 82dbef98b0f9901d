package java.util;

import jaot.patch.*;

@Patch("java.util.Locale")
final class LocalePatch {
  @Shadow private static volatile Locale defaultLocale;

  @Shadow private static native Locale initDefault();

  @Intercept(use = "java.util.Locale.initDefault", in = "<clinit>", reason = "It is initialized ahead.")
  private static Locale noDefault() {
    return null;
  }

  @Intercept(use = "java.util.Locale.defaultLocale", reason = "The locale is that of the run.")
  private static Locale lateDefault() {
    Locale locale = defaultLocale;
    return locale != null ? locale : loadDefault();
  }

  private static synchronized Locale loadDefault() {
    if (defaultLocale == null)
      defaultLocale = initDefault();
    return defaultLocale;
  }
}
