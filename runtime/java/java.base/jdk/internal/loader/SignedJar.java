package jdk.internal.loader;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.Permissions;
import java.security.ProtectionDomain;
import java.util.HashMap;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import sun.net.www.ParseUtil;

/**
 * Stands for the code source of a signed jar's classes until someone asks who signed one, as
 * finding that out takes far longer than starting does.
 */
public final class SignedJar extends CodeSource {
  private static final long serialVersionUID = 1;

  private transient JarFile jar;
  private final transient Map<String, ProtectionDomain> byClass = new HashMap<>();
  private final transient Map<CodeSource, ProtectionDomain> bySource = new HashMap<>();

  public SignedJar(URL location) {
    super(location, (CodeSigner[]) null);
  }

  public static boolean mayBeSigned(byte[] manifest) {
    return new String(manifest, StandardCharsets.ISO_8859_1).contains("-Digest: ");
  }

  public synchronized ProtectionDomain domainOf(Class<?> type) {
    String name = (type.isHidden() ? type.getNestHost() : type).getName();
    ProtectionDomain domain = byClass.get(name);
    if (domain == null) {
      var source = new CodeSource(getLocation(), signersOf(name.replace('.', '/')));
      bySource.putIfAbsent(source, new ProtectionDomain(source, new Permissions(), type.getClassLoader(), null));
      domain = bySource.get(source);
      byClass.put(name, domain);
    }
    return domain;
  }

  private CodeSigner[] signersOf(String internalName) {
    if (getLocation().getPath().endsWith("/"))
      return null;
    try {
      if (jar == null)
        jar = open(ParseUtil.decode(getLocation().getPath()));
      return verify(jar, internalName);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static JarFile open(String path) throws IOException {
    return new JarFile(new File(path), true, JarFile.OPEN_READ, JarFile.runtimeVersion());
  }

  /** Throws SecurityException if the class is not what was signed. */
  private static CodeSigner[] verify(JarFile jar, String internalName) throws IOException {
    JarEntry entry = jar.getJarEntry(internalName.concat(".class"));
    if (entry == null)
      return null;
    try (InputStream contents = jar.getInputStream(entry)) {
      contents.transferTo(OutputStream.nullOutputStream());
    }
    return entry.getCodeSigners();
  }

  /** For jaot: a number that is equal for classes with the same certificates, and zero for none. */
  private static int fingerprint(JarFile jar, String internalName) throws IOException {
    int sum = 0;
    CodeSigner[] signers = verify(jar, internalName);
    for (int index = 0; signers != null && index < signers.length; index++)
      sum += signers[index].getSignerCertPath().hashCode();
    return sum;
  }
}
