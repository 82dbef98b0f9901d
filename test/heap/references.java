// Soft, weak, final and phantom references are cleared in Java's order, and never too early. Their
// threads start when needed, so cleaners, finalizers and direct buffers all get served.
// RUN: %compare %s --options='-Xmx32m -XX:MaxDirectMemorySize=8m'
import java.lang.ref.*;
import java.nio.ByteBuffer;
import java.util.*;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;
import java.util.zip.Deflater;

class Main {
  static final int COUNT = 500;
  static final Queue<Object> revived = new ConcurrentLinkedQueue<>();
  static final AtomicInteger finalized = new AtomicInteger();
  static Object sink;

  static final class Phoenix {
    final int[] payload = {42};

    @Override
    @SuppressWarnings("removal")
    protected void finalize() {
      if (payload[0] == 42) revived.add(this);
      finalized.incrementAndGet();
    }
  }

  /** A stale word on a stack may keep a few objects. */
  static boolean nearlyAll(IntSupplier count) throws InterruptedException {
    for (int i = 0; i < 500 && count.getAsInt() < COUNT * 0.95; i++) {
      System.gc();
      Thread.sleep(10);
    }
    return count.getAsInt() >= COUNT * 0.95;
  }

  static int cleared(List<? extends Reference<Object>> references) {
    int count = 0;
    for (Reference<Object> reference : references) if (reference.refersTo(null)) count++;
    return count;
  }

  static void finalization() throws InterruptedException {
    List<Reference<Object>> weak = new ArrayList<>(), phantom = new ArrayList<>();
    ReferenceQueue<Object> queue = new ReferenceQueue<>();
    for (int i = 0; i < COUNT; i++) {
      Object phoenix = new Phoenix();
      weak.add(new WeakReference<>(phoenix));
      phantom.add(new PhantomReference<>(phoenix, queue));
    }
    System.out.println("revived " + nearlyAll(revived::size));
    System.out.println("weak cleared first " + (cleared(weak) >= COUNT * 0.95));
    System.out.println("phantom cleared while revived " + cleared(phantom));
    revived.clear();
    List<Object> queued = new ArrayList<>();
    IntSupplier drain =
        () -> {
          for (Object next; (next = queue.poll()) != null; ) queued.add(next);
          return queued.size();
        };
    System.out.println("phantom queued " + nearlyAll(drain));
    System.out.println("finalized once " + (finalized.get() <= COUNT));
    Reference.reachabilityFence(phantom);
  }

  static void cleaning() throws InterruptedException {
    Cleaner cleaner = Cleaner.create();
    AtomicInteger dead = new AtomicInteger(), live = new AtomicInteger();
    List<Object> kept = new ArrayList<>();
    Map<Object, Integer> map = new WeakHashMap<>();
    List<Reference<Object>> interned = new ArrayList<>();
    for (int i = 0; i < 2 * COUNT; i++) {
      Object object = new Object();
      if (i % 2 == 0) kept.add(object);
      else interned.add(new WeakReference<>(Integer.toString(i, 3).repeat(9).intern()));
      cleaner.register(object, (i % 2 == 0 ? live : dead)::incrementAndGet);
      map.put(object, i);
    }
    System.out.println("cleaned " + nearlyAll(dead::get) + ", too early " + live);
    System.out.println("map shrank " + nearlyAll(() -> 2 * COUNT - map.size()));
    System.out.println("map kept " + kept.stream().filter(map::containsKey).count());
    System.out.println("interned strings died " + nearlyAll(() -> cleared(interned)));
  }

  static boolean isRunning(String name) {
    return Thread.getAllStackTraces().keySet().stream().anyMatch(t -> t.getName().equals(name));
  }

  static void nativeMemory() throws InterruptedException {
    for (int i = 0; i < 100; i++) sink = ByteBuffer.allocateDirect(1 << 20);
    for (int i = 0; i < 20; i++) sink = new Deflater();
    System.out.println("common cleaner " + nearlyAll(() -> isRunning("Common-Cleaner") ? COUNT : 0));
  }

  static void softness() {
    SoftReference<Object> recent = new SoftReference<>(new int[100]);
    System.gc();
    System.out.println("soft kept while there is room " + (recent.get() != null));
    List<SoftReference<Object>> cache = new ArrayList<>();
    for (int i = 0; i < 1000; i++) cache.add(new SoftReference<>(new byte[100_000]));
    System.out.println("soft gave way " + (cleared(cache) > 650));
  }

  public static void main(String[] args) throws InterruptedException {
    finalization();
    cleaning();
    nativeMemory();
    softness();
  }
}
