package sun.management;

import java.lang.management.MemoryUsage;

/** Compares the heap with one of its two thresholds after collections, and trips the sensor. */
final class ThresholdWatch implements Runnable {
  private final Sensor sensor;
  /** Whether this is the collection usage threshold, which is reported each time and not only on crossing. */
  private final boolean isForSurvivors;
  volatile long threshold;

  ThresholdWatch(Sensor sensor, boolean isForSurvivors) {
    this.sensor = sensor;
    this.isForSurvivors = isForSurvivors;
    MemoryFigures.observeCollections(this);
  }

  /** What the latest collection left in use. */
  static MemoryUsage survivors() {
    var young = MemoryFigures.Collections.of(MemoryFigures.YOUNG_COLLECTOR);
    var full = MemoryFigures.Collections.of(MemoryFigures.FULL_COLLECTOR);
    return MemoryFigures.heapUsing((full.count() > 0 && full.end() >= young.end() ? full : young).usedAfter());
  }

  @Override
  public void run() {
    MemoryUsage usage = isForSurvivors ? survivors() : MemoryFigures.usage(true);
    if (threshold == 0 || usage.getUsed() < threshold)
      sensor.clear();
    else if (isForSurvivors || !sensor.isOn())
      sensor.trigger(1, usage);
  }
}
