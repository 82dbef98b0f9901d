// Corners of the class library that lean on the VM, or on files of java.home, with no flag to ask for them.
// RUN: %compare --engine=interpreted %s %S/Inputs/Probe.java
import java.lang.reflect.Proxy;
import java.net.*;
import java.nio.file.*;
import java.security.*;
import java.time.*;
import java.util.*;
import java.util.prefs.Preferences;
import javax.crypto.Cipher;
import javax.net.ssl.*;

class Main {
  public static void main(String[] args) throws Exception {
    Proxy.newProxyInstance(null, new Class<?>[] {Runnable.class}, (proxy, method, arguments) -> null);
    Probe.show("packages", () -> Arrays.stream(Package.getPackages()).allMatch(Objects::nonNull));
    Probe.show("zone", () -> List.of(ZoneId.systemDefault(), ZoneId.getAvailableZoneIds().size()));
    Probe.show("console", System::console);
    Probe.show("inherited channel", System::inheritedChannel);
    Probe.show("crypto policy", () -> Cipher.getMaxAllowedKeyLength("AES"));
    Probe.show("strong random", () -> SecureRandom.getInstanceStrong().getAlgorithm());
    Probe.show("trust anchors", () -> {
      var factory = TrustManagerFactory.getInstance("PKIX");
      factory.init((KeyStore) null);
      return ((X509TrustManager) factory.getTrustManagers()[0]).getAcceptedIssuers().length > 0;
    });
    Probe.show("content type", () -> Files.probeContentType(Path.of("page.html")));
    Probe.show("host names", () -> IDN.toASCII("b\u00fccher.example"));
    Probe.show("character names", () -> Character.getName(0x1F600));
    Probe.show("currency", () -> Currency.getInstance(Locale.JAPAN));
    Probe.show("calendar", () -> java.time.chrono.HijrahDate.from(LocalDate.of(2020, 1, 1)));
    Probe.show("words", () -> {
      var words = java.text.BreakIterator.getWordInstance(Locale.of("th"));
      words.setText("\u0e2a\u0e27\u0e31\u0e2a\u0e14\u0e35\u0e04\u0e23\u0e31\u0e1a");
      return words.next();
    });
    Probe.show("jrt", () -> Files.size(Path.of(URI.create("jrt:/java.base/java/util/List.class"))));
    Probe.show("preferences", () -> {
      System.setProperty("java.util.prefs.userRoot", Path.of("").toAbsolutePath().toString());
      Preferences node = Preferences.userRoot().node("shop");
      node.putInt("size", 42);
      node.sync();
      return Files.readString(Path.of(".java/.userPrefs/shop/prefs.xml"));
    });
    Probe.show("user", () -> new com.sun.security.auth.module.UnixSystem().getUsername());
    Probe.show("rowset", () -> javax.sql.rowset.RowSetProvider.newFactory().createCachedRowSet().size());
    Probe.show("tool", () -> java.util.spi.ToolProvider.findFirst("jar").isPresent());
  }
}
