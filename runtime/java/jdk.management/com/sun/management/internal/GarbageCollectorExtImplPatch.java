package com.sun.management.internal;

import com.sun.management.GarbageCollectorMXBean;
import com.sun.management.GcInfo;
import jaot.patch.*;
import java.lang.management.MemoryUsage;
import sun.management.MemoryFigures;

@Patch("com.sun.management.internal.GarbageCollectorExtImpl")
final class GarbageCollectorExtImplPatch {
  private CollectionNotifier notifier;

  @Replace("Notifications are sent from Java. Once started they go on, and are dropped if nobody listens.")
  private void setNotificationEnabled(GarbageCollectorMXBean collector, boolean enabled) {
    if (notifier == null)
      notifier = new CollectionNotifier((GarbageCollectorExtImpl) collector);
  }
}

@Patch("com.sun.management.internal.GcInfoBuilder")
final class GcInfoBuilderPatch {
  @Replace("The collectors have no attributes beyond the standard ones.")
  private int getNumGcExtAttributes(java.lang.management.GarbageCollectorMXBean collector) {
    return 0;
  }

  @Replace("As above.")
  private void fillGcAttributeInfo(java.lang.management.GarbageCollectorMXBean collector, int count,
                                   String[] names, char[] types, String[] descriptions) {}

  @Replace("The figures come from MemoryFigures.")
  private GcInfo getLastGcInfo0(java.lang.management.GarbageCollectorMXBean collector, int count,
                                Object[] attributes, char[] types, MemoryUsage[] before, MemoryUsage[] after) {
    var last = MemoryFigures.Collections.of(collector.getName());
    if (last.count() == 0)
      return null;
    before[0] = MemoryFigures.heapUsing(last.usedBefore());
    after[0] = MemoryFigures.heapUsing(last.usedAfter());
    before[1] = after[1] = MemoryFigures.usage(false);
    return newGcInfo(last.count(), last.start(), last.end(), before, after, attributes);
  }

  /** GcInfo's constructor is private. */
  private native GcInfo newGcInfo(long id, long start, long end, MemoryUsage[] before, MemoryUsage[] after,
                                  Object[] attributes);
}
