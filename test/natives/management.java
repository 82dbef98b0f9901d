// The platform's MXBeans give real figures, find deadlocks and send notifications, directly and through JMX.
// RUN: %compare --engine=interpreted --no-stress %s %S/Inputs/Probe.java
import static java.lang.management.ManagementFactory.*;

import com.sun.management.GarbageCollectionNotificationInfo;
import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.*;
import java.net.*;
import java.nio.file.*;
import java.rmi.server.RMIServerSocketFactory;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;
import javax.management.*;
import javax.management.openmbean.CompositeData;
import javax.management.remote.*;

class Main {
  public static void main(String[] args) throws Exception {
    figures();
    memory();
    deadlock();
    everyAttribute();
    overRmi();
  }

  static void figures() {
    RuntimeMXBean runtime = getRuntimeMXBean();
    long now = System.currentTimeMillis();
    Probe.show("runtime", () -> List.of(runtime.getPid() == ProcessHandle.current().pid(),
                                        Math.abs(runtime.getStartTime() + runtime.getUptime() - now) < 5000));
    Probe.show("classes", () -> getClassLoadingMXBean().getLoadedClassCount() > 400);
    var system = (UnixOperatingSystemMXBean) getOperatingSystemMXBean();
    Probe.show("system", () -> List.of(system.getAvailableProcessors(), system.getTotalMemorySize(),
                                       system.getMaxFileDescriptorCount(), system.getOpenFileDescriptorCount() > 2,
                                       system.getProcessCpuTime() > 0));
    ThreadMXBean threads = getThreadMXBean();
    Probe.show("time", () -> List.of(threads.getCurrentThreadUserTime() >= 0, threads.getCurrentThreadCpuTime() > 0,
                                     threads.getThreadCpuTime(1L << 40)));
    var diagnostics = getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    Probe.show("flag", () -> diagnostics.getVMOption("ObjectAlignmentInBytes").getValue());
    Probe.show("no flag", () -> diagnostics.getVMOption("Nothing"));
  }

  static void memory() throws Exception {
    var collected = new CompletableFuture<GarbageCollectionNotificationInfo>();
    var exceeded = new CompletableFuture<String>();
    for (GarbageCollectorMXBean collector : getGarbageCollectorMXBeans()) {
      ((NotificationEmitter) collector).addNotificationListener((notification, unused) -> {
        var info = GarbageCollectionNotificationInfo.from((CompositeData) notification.getUserData());
        if (info.getGcAction().contains("major"))
          collected.complete(info);
      }, null, null);
    }
    ((NotificationEmitter) getMemoryMXBean())
        .addNotificationListener((notification, unused) -> exceeded.complete(notification.getType()), null, null);
    for (MemoryPoolMXBean pool : getMemoryPoolMXBeans())
      if (pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported())
        pool.setCollectionUsageThreshold(1);

    var threads = (com.sun.management.ThreadMXBean) getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    byte[] kept = new byte[8 << 20];
    long allocated = threads.getCurrentThreadAllocatedBytes() - before;
    Probe.show("allocated", () -> allocated >> 20);
    System.gc();
    Probe.show("collected", () -> collected.get().getGcCause());
    Probe.show("exceeded", exceeded::get);
    Probe.show("used", () -> getMemoryMXBean().getHeapMemoryUsage().getUsed() >= kept.length);
  }

  static void deadlock() throws Exception {
    ThreadMXBean threads = getThreadMXBean();
    Object monitor = new Object();
    Lock lock = new ReentrantLock();
    Phaser bothHold = new Phaser(2);
    long startedBefore = threads.getTotalStartedThreadCount();
    Probe.show("no deadlock", threads::findDeadlockedThreads);
    Thread.ofPlatform().daemon().name("first").start(() -> {
      synchronized (monitor) {
        bothHold.arriveAndAwaitAdvance();
        lock.lock();
      }
    });
    Thread.ofPlatform().daemon().name("second").start(() -> {
      lock.lock();
      bothHold.arriveAndAwaitAdvance();
      synchronized (monitor) {}
    });
    while (threads.findDeadlockedThreads() == null)
      Thread.sleep(10);
    Probe.show("started", () -> threads.getTotalStartedThreadCount() - startedBefore >= 2);
    Probe.show("by monitors alone", threads::findMonitorDeadlockedThreads);
    Arrays.stream(threads.getThreadInfo(threads.findDeadlockedThreads(), true, true))
        .sorted(Comparator.comparing(ThreadInfo::getThreadName))
        .forEach(info -> System.out.println(List.of(
            info.getThreadName(), info.getThreadState(), info.getLockInfo().getClassName(), info.getLockOwnerName(),
            info.getLockedMonitors().length, info.getLockedSynchronizers().length,
            info.getStackTrace()[0].getMethodName(), info.getBlockedCount() + info.getWaitedCount() > 0)));

    Path dump = Path.of("threads.txt").toAbsolutePath();
    getPlatformMXBean(HotSpotDiagnosticMXBean.class)
        .dumpThreads(dump.toString(), HotSpotDiagnosticMXBean.ThreadDumpFormat.TEXT_PLAIN);
    Probe.show("dump", () -> Files.readString(dump).contains("\"second\" BLOCKED"));
  }

  /** An attribute may be unsupported, but none may fail. */
  static void everyAttribute() throws Exception {
    MBeanServer server = getPlatformMBeanServer();
    for (ObjectName name : server.queryNames(new ObjectName("java.*:*"), null)) {
      for (MBeanAttributeInfo attribute : server.getMBeanInfo(name).getAttributes()) {
        try {
          server.getAttribute(name, attribute.getName());
        } catch (RuntimeMBeanException e) {
          if (!(e.getCause() instanceof UnsupportedOperationException))
            throw e;
        }
      }
    }
  }

  static void overRmi() throws Exception {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    System.setProperty("java.rmi.server.hostname", loopback.getHostAddress());
    RMIServerSocketFactory sockets = port -> new ServerSocket(port, 5, loopback);
    var server = JMXConnectorServerFactory.newJMXConnectorServer(
        new JMXServiceURL("rmi", loopback.getHostAddress(), 0),
        Map.of("jmx.remote.rmi.server.socket.factory", sockets), getPlatformMBeanServer());
    server.start();
    try (JMXConnector client = JMXConnectorFactory.connect(server.getAddress())) {
      Probe.show("remote", getPlatformMXBean(client.getMBeanServerConnection(), RuntimeMXBean.class)::getSpecVersion);
    }
    server.stop();
  }
}
