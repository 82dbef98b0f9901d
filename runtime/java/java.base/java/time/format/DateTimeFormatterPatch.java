package java.time.format;

import jaot.patch.*;
import java.util.Locale;
import jdk.internal.misc.Machine;

// The ISO formatters take a while to build, and each holds the default locale. Built ahead, they hold
// a stand-in for it.

@Patch("java.time.format.DateTimeFormatterBuilder")
final class DateTimeFormatterBuilderPatch {
  @Intercept(use = "java.util.Locale.getDefault", reason = "The locale is that of the run.")
  private static Locale defaultOrStandIn(Locale.Category category) {
    return Machine.isBuildTime() ? LateLocale.standIn : Locale.getDefault(category);
  }
}

@Patch("java.time.format.DateTimeFormatter")
final class DateTimeFormatterPatch {
  @Shadow private Locale locale;

  @Intercept(use = "java.time.format.DateTimeFormatter.locale", in = {"getLocale", "withLocale", "localizedBy"},
      reason = "All other reads only copy it to another formatter.")
  private static Locale lateLocale(DateTimeFormatterPatch formatter) {
    return formatter.locale == LateLocale.standIn ? LateLocale.get() : formatter.locale;
  }
}

final class LateLocale {
  /** Not final, so that a program's initializer that builds a formatter counts as impure. */
  static Locale standIn = (Locale) Locale.ROOT.clone();

  private static volatile Locale locale;

  private LateLocale() {}

  static Locale get() {
    if (locale == null)
      locale = Locale.getDefault(Locale.Category.FORMAT);
    return locale;
  }
}
