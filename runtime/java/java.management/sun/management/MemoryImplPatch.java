package sun.management;

import jaot.patch.*;
import java.lang.management.MemoryManagerMXBean;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;

@Patch("sun.management.MemoryImpl")
final class MemoryImplPatch {
  @Replace("HotSpot makes the beans in C++. Only the heap has thresholds, which zero turns on and -1 off.")
  private static MemoryPoolMXBean[] getMemoryPools0() {
    return new MemoryPoolMXBean[] {new MemoryPoolImpl("Heap", true, 0, 0),
                                   new MemoryPoolImpl("Metadata", false, -1, -1)};
  }

  @Replace("As above.")
  private static MemoryManagerMXBean[] getMemoryManagers0() {
    return new MemoryManagerMXBean[] {newCollector(MemoryFigures.YOUNG_COLLECTOR),
                                      newCollector(MemoryFigures.FULL_COLLECTOR),
                                      new MemoryManagerImpl("Metadata Manager")};
  }

  @Replace("The figures come from MemoryFigures.")
  private MemoryUsage getMemoryUsage0(boolean heap) {
    return MemoryFigures.usage(heap);
  }

  /** Of jdk.management's subclass if that module is present. This one does not read it. */
  private static native MemoryManagerMXBean newCollector(String name);
}

@Patch("sun.management.MemoryManagerImpl")
final class MemoryManagerImplPatch {
  @Replace("The collectors manage the heap, and the other manager the rest.")
  private MemoryPoolMXBean[] getMemoryPools0() {
    boolean isCollector = (Object) this instanceof GarbageCollectorImpl;
    return new MemoryPoolMXBean[] {MemoryImpl.getMemoryPools()[isCollector ? 0 : 1]};
  }
}

@Patch("sun.management.GarbageCollectorImpl")
final class GarbageCollectorImplPatch {
  @Replace("The figures come from MemoryFigures.")
  public long getCollectionCount() {
    return MemoryFigures.Collections.of(((GarbageCollectorImpl) (Object) this).getName()).count();
  }

  @Replace("As above.")
  public long getCollectionTime() {
    return MemoryFigures.Collections.of(((GarbageCollectorImpl) (Object) this).getName()).totalTime();
  }
}
