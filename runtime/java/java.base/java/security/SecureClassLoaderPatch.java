package java.security;

import jaot.patch.*;

@Patch("java.security.SecureClassLoader")
public final class SecureClassLoaderPatch {
  @Shadow private native ProtectionDomain getProtectionDomain(CodeSource source);

  /** The one that the loader's own defineClass would use. */
  public static ProtectionDomain domainOf(SecureClassLoader loader, CodeSource source) {
    return ((SecureClassLoaderPatch) (Object) loader).getProtectionDomain(source);
  }
}
