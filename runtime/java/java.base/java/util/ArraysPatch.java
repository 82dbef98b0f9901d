package java.util;

import jaot.patch.Intercept;
import jaot.patch.Patch;
import jdk.internal.misc.Machine;

@Patch("java.util.Arrays")
final class ArraysPatch {
  private static boolean hasAsked;
  private static boolean wantsMergeSort;

  @Intercept(use = "java.util.Arrays$LegacyMergeSort.userRequested",
      reason = "Both sorts are stable, so an initializer that sorts can run ahead.")
  private static boolean usesLegacyMergeSort() {
    if (!hasAsked && !Machine.isBuildTime()) {
      wantsMergeSort = Boolean.getBoolean("java.util.Arrays.useLegacyMergeSort");
      hasAsked = true;
    }
    return wantsMergeSort;
  }
}
