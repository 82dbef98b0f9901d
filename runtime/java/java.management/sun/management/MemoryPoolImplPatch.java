package sun.management;

import jaot.patch.*;
import java.lang.management.MemoryManagerMXBean;
import java.lang.management.MemoryUsage;
import java.util.Arrays;

@Patch("sun.management.MemoryPoolImpl")
final class MemoryPoolImplPatch {
  private static final String FIGURES = "The figures come from MemoryFigures.";
  private static final String THRESHOLDS = "Thresholds are watched in Java, by ThresholdWatch.";

  @Shadow private boolean isHeap;
  private ThresholdWatch usageWatch;
  private ThresholdWatch collectionWatch;

  @Replace(FIGURES)
  private MemoryUsage getUsage0() {
    return MemoryFigures.usage(isHeap);
  }

  @Replace(FIGURES)
  private MemoryUsage getPeakUsage0() {
    MemoryUsage now = getUsage0();
    return isHeap ? MemoryFigures.heapUsing(Math.max(now.getUsed(), MemoryFigures.peakHeapUse())) : now;
  }

  @Replace(FIGURES)
  private void resetPeakUsage0() {
    if (isHeap)
      MemoryFigures.resetPeakHeapUse();
  }

  @Replace(FIGURES)
  private MemoryUsage getCollectionUsage0() {
    return isHeap ? ThresholdWatch.survivors() : null;
  }

  @Replace("The collectors come first and manage the heap; the last manager has the rest.")
  private MemoryManagerMXBean[] getMemoryManagers0() {
    MemoryManagerMXBean[] all = MemoryImpl.getMemoryManagers();
    return isHeap ? Arrays.copyOf(all, all.length - 1) : new MemoryManagerMXBean[] {all[all.length - 1]};
  }

  @Replace(THRESHOLDS)
  private void setPoolUsageSensor(Sensor sensor) {
    usageWatch = new ThresholdWatch(sensor, false);
  }

  @Replace(THRESHOLDS)
  private void setPoolCollectionSensor(Sensor sensor) {
    collectionWatch = new ThresholdWatch(sensor, true);
  }

  @Replace(THRESHOLDS)
  private void setUsageThreshold0(long previous, long threshold) {
    usageWatch.threshold = threshold;
  }

  @Replace(THRESHOLDS)
  private void setCollectionThreshold0(long previous, long threshold) {
    collectionWatch.threshold = threshold;
  }
}
