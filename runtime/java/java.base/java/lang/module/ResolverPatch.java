package java.lang.module;

import jaot.patch.*;
import java.util.Locale;

@Patch("java.lang.module.Resolver")
final class ResolverPatch {
  @Intercept(use = "java.lang.String.format", in = {"findFail", "resolveFail"},
      reason = "It can fail at build time, which has no default locale.")
  private static String formatInAnyLocale(String format, Object[] arguments) {
    return String.format(Locale.ROOT, format, arguments);
  }
}
