package java.util;

import jaot.patch.Intercept;
import jaot.patch.Patch;
import jaot.patch.Shadow;

/** The JDK first looks for runs that are sorted already. Where it finds too few, the VM's own sort takes over. */
@Patch("java.util.DualPivotQuicksort")
final class DualPivotQuicksortPatch {
  private static final String MERGE = "java.util.DualPivotQuicksort.tryMergeRuns";
  private static final String REASON = "A sort in vector registers is several times faster.";

  @Shadow private static native boolean tryMergeRuns(SorterPatch sorter, int[] array, int from, int size);
  @Shadow private static native boolean tryMergeRuns(SorterPatch sorter, long[] array, int from, int size);
  @Shadow private static native boolean tryMergeRuns(SorterPatch sorter, float[] array, int from, int size);
  @Shadow private static native boolean tryMergeRuns(SorterPatch sorter, double[] array, int from, int size);

  @Intercept(use = MERGE, reason = REASON)
  private static boolean mergeOrSort(SorterPatch sorter, int[] array, int from, int size) {
    return tryMergeRuns(sorter, array, from, size) || sortInVectors(array, from, from + size);
  }

  @Intercept(use = MERGE, reason = REASON)
  private static boolean mergeOrSort(SorterPatch sorter, long[] array, int from, int size) {
    return tryMergeRuns(sorter, array, from, size) || sortInVectors(array, from, from + size);
  }

  @Intercept(use = MERGE, reason = REASON)
  private static boolean mergeOrSort(SorterPatch sorter, float[] array, int from, int size) {
    return tryMergeRuns(sorter, array, from, size) || sortInVectors(array, from, from + size);
  }

  @Intercept(use = MERGE, reason = REASON)
  private static boolean mergeOrSort(SorterPatch sorter, double[] array, int from, int size) {
    return tryMergeRuns(sorter, array, from, size) || sortInVectors(array, from, from + size);
  }

  /** False if the processor cannot. */
  private static native boolean sortInVectors(Object array, int from, int end);
}

@Patch("java.util.DualPivotQuicksort$Sorter")
final class SorterPatch {}
