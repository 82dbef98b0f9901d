package sun.security.util;

import jaot.patch.Intercept;
import jaot.patch.Patch;
import jdk.internal.misc.Machine;

@Patch("sun.security.util.KnownOIDs")
final class KnownOIDsPatch {
  @Intercept(use = "sun.security.util.Debug.getInstance",
      reason = "It only lists this table, and keeps the elliptic curves from being initialized ahead.")
  private static Debug debugUnlessAhead(String option) {
    return Machine.isBuildTime() ? null : Debug.getInstance(option);
  }
}
