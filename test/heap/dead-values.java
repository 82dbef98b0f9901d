// A dead local keeps nothing alive where a program can tell: at System.gc, and after it has caught
// an OutOfMemoryError. The frames are scanned conservatively, so this takes each engine's help.
// RUN: %compare %s --options=-Xmx64m
// RUN: %compare %s --options=-Xmx64m --jaot-flags=-O0 --engine=compiled
import java.lang.ref.*;
import java.util.*;

class Main {
  static Object sink;

  record Link(Link next, long payload) {}

  static void collect() {
    System.gc();
  }

  static void neverStored() {
    Reference<Object> weak = new WeakReference<>(new int[100]);
    collect();
    System.out.println(weak.get() == null);
  }

  static void nulledAfterUse() {
    Object object = new Object();
    Reference<Object> weak = new WeakReference<>(object);
    System.out.println(weak.get() == object);
    System.out.println(object.equals(weak.get()));
    object = null;
    System.gc();
    System.out.println(weak.get() == null);
  }

  static void droppedFromField() throws InterruptedException {
    ReferenceQueue<Object> queue = new ReferenceQueue<>();
    sink = new byte[100_000];
    Reference<Object> phantom = new PhantomReference<>(sink, queue);
    sink = null;
    Runtime.getRuntime().gc();
    System.out.println(queue.remove(10_000) == phantom);
  }

  static void needMostOfTheHeap() {
    sink = new byte[40 << 20];
    sink = null;
    System.out.println("recovered");
  }

  static void fillWithChain() {
    Link head = null;
    try {
      while (true) head = new Link(head, 0);
    } catch (OutOfMemoryError e) {
      head = null;
    }
    needMostOfTheHeap();
  }

  static void fillWithTree() {
    Map<Integer, Integer> tree = new TreeMap<>();
    try {
      for (int key = 0; ; key++) tree.put(key, key);
    } catch (Throwable anything) {
      tree = null;
    }
    needMostOfTheHeap();
  }

  static void fillWithList(List<byte[]> list) {
    while (true) list.add(new byte[1000]);
  }

  public static void main(String[] args) throws InterruptedException {
    neverStored();
    nulledAfterUse();
    droppedFromField();
    try {
      fillWithList(new ArrayList<>());
    } catch (OutOfMemoryError e) {
      needMostOfTheHeap();
    }
    fillWithChain();
    fillWithTree();
  }
}
