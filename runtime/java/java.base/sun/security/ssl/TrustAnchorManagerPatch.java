package sun.security.ssl;

import jaot.patch.*;
import java.io.BufferedInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import jdk.internal.util.StaticProperty;

@Patch("sun.security.ssl.TrustStoreManager$TrustAnchorManager")
final class TrustAnchorManagerPatch {
  @Original("loadKeyStore")
  private static native KeyStore loadDescribed(TrustStoreDescriptorPatch descriptor) throws Exception;

  @Replace("A system without Java has no key store, but its PEM bundle still beats the carried copy.")
  private static KeyStore loadKeyStore(TrustStoreDescriptorPatch descriptor) throws Exception {
    if (descriptor.storeName.startsWith(StaticProperty.javaHome())) {
      for (String path : new String[] {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
               "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"}) {
        if (new File(path).canRead())
          return loadBundle(path);
      }
    }
    return loadDescribed(descriptor);
  }

  private static KeyStore loadBundle(String path) throws IOException, GeneralSecurityException {
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    try (var stream = new BufferedInputStream(new FileInputStream(path))) {
      for (Certificate anchor : CertificateFactory.getInstance("X.509").generateCertificates(stream))
        store.setCertificateEntry("system-" + store.size(), anchor);
    }
    return store;
  }
}

@Patch("sun.security.ssl.TrustStoreManager$TrustStoreDescriptor")
final class TrustStoreDescriptorPatch {
  @Shadow String storeName;
}
