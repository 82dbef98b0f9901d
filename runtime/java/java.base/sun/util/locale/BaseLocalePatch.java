package sun.util.locale;

import jaot.patch.*;

@Patch("sun.util.locale.BaseLocale")
final class BaseLocalePatch {
  @Intercept(use = "jdk.internal.util.StaticProperty.javaLocaleUseOldISOCodes",
      reason = "StaticProperty is for run time, and this property is fixed.")
  private static String useOldCodes() {
    return System.getProperty("java.locale.useOldISOCodes", "");
  }
}
