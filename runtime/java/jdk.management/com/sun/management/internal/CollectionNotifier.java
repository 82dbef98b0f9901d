package com.sun.management.internal;

import com.sun.management.GcInfo;
import sun.management.MemoryFigures;

/** Tells a collector's listeners of its latest run. */
final class CollectionNotifier implements Runnable {
  private final GarbageCollectorExtImpl collector;
  private long reported;

  CollectionNotifier(GarbageCollectorExtImpl collector) {
    this.collector = collector;
    reported = collector.getCollectionCount();
    MemoryFigures.observeCollections(this);
  }

  @Override
  public void run() {
    String name = collector.getName();
    GcInfo info = collector.getLastGcInfo();
    if (info == null || info.getId() == reported)
      return;
    reported = info.getId();
    String action = MemoryFigures.isFull(name) ? "end of major GC" : "end of minor GC";
    collector.createGCNotification(System.currentTimeMillis(), name, action,
                                   MemoryFigures.Collections.of(name).cause(), info);
  }
}
