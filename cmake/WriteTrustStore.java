import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.stream.Stream;

/**
 * Writes the cacerts that executables carry, for machines that have no trust anchors of their own.
 *
 * <p>A distribution makes the JDK's file a link to the machine's store, which also has whatever private
 * authorities its owner added. Those must not travel, so the distribution's public roots are taken instead.
 */
final class WriteTrustStore {
  private static final Path PUBLIC_ROOTS = Path.of("/usr/share/ca-certificates/mozilla");

  public static void main(String[] args) throws IOException, GeneralSecurityException {
    Path ownStore = Path.of(System.getProperty("java.home"), "lib/security/cacerts"), output = Path.of(args[0]);
    if (Files.isRegularFile(ownStore) && !Files.isSymbolicLink(ownStore)) {
      Files.write(output, Files.readAllBytes(ownStore));
      return;
    }
    // As the JDK's own is made: it needs no password, and with no random salt the bytes repeat.
    System.setProperty("keystore.pkcs12.certProtectionAlgorithm", "NONE");
    System.setProperty("keystore.pkcs12.macAlgorithm", "NONE");
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    if (Files.isDirectory(PUBLIC_ROOTS))
      addPublicRoots(store);
    else
      System.err.println("warning: " + PUBLIC_ROOTS + " is missing, so executables will carry no trust anchors");
    try (OutputStream out = Files.newOutputStream(output)) {
      store.store(out, null);
    }
  }

  private static void addPublicRoots(KeyStore store) throws IOException, GeneralSecurityException {
    CertificateFactory factory = CertificateFactory.getInstance("X.509");
    try (Stream<Path> files = Files.list(PUBLIC_ROOTS)) {
      for (Path file : files.sorted().toList()) {
        try (InputStream in = Files.newInputStream(file)) {
          store.setCertificateEntry("root-" + store.size(), factory.generateCertificate(in));
        }
      }
    }
  }
}
