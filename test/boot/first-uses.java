// What was prepared ahead for a facility gives java's results, and a property that comes too late is reported.
// RUN: %compare %s --engine=compiled
// RUN: %jaot -cp %t.compare/classes Main -O0 -o %t.exe
// RUN: env JAOT_OPTIONS='-Xstats -Djava.lang.Integer.IntegerCache.high=999 -Dother=1' %t.exe 2>&1 >/dev/null \
// RUN:   | FileCheck %s --implicit-check-not=warning --implicit-check-not=FormatData_en.getContents
// CHECK: warning: the property java.lang.Integer.IntegerCache.high has no effect
// CHECK: warning: the property jdk.proxy.debug has no effect
import java.lang.foreign.*;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.security.*;
import java.text.SimpleDateFormat;
import java.time.*;
import java.time.zone.ZoneRulesProvider;
import java.util.*;

class Main {
  static final ValueLayout.OfInt BIG = ValueLayout.JAVA_INT.withOrder(ByteOrder.BIG_ENDIAN);
  static final StructLayout POINT = MemoryLayout.structLayout(BIG.withName("x"), ValueLayout.JAVA_INT.withName("y"));
  static final VarHandle Y = POINT.varHandle(MemoryLayout.PathElement.groupElement("y"));

  public static void main(String[] args) throws Exception {
    System.setProperty("jdk.proxy.debug", "");
    var time = Instant.ofEpochSecond(1_700_000_000).atZone(ZoneId.of("Europe/Paris"));
    for (Locale locale : List.of(Locale.US, Locale.ROOT, Locale.FRANCE)) {
      var format = new SimpleDateFormat("EEEE d MMMM y zzzz", locale);
      format.setTimeZone(TimeZone.getTimeZone("America/New_York"));
      System.out.println(String.format(locale, "%,.2f %tB ", 1234.5, time) + format.format(Date.from(time.toInstant())));
    }
    System.out.println(ZoneId.getAvailableZoneIds().hashCode() + " " + ZoneRulesProvider.getVersions("UTC").keySet());

    KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
    generator.initialize(256);
    KeyPair keys = generator.generateKeyPair();
    Signature signature = Signature.getInstance("SHA256withECDSA");
    signature.initSign(keys.getPrivate());
    byte[] signed = signature.sign();
    signature.initVerify(keys.getPublic());
    System.out.println(signature.verify(signed));

    MemorySegment point = Arena.global().allocate(POINT);
    point.set(BIG, 0, 1);
    Y.set(point, 0L, 2);
    System.out.println(point.get(ValueLayout.JAVA_LONG, 0) + " " + Main.class.getResource("/java/lang/Object.class"));
  }
}
