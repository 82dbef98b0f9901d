package java.lang;

import jaot.patch.*;
import java.security.ProtectionDomain;
import jdk.internal.loader.SignedJar;

@Patch("java.lang.Class")
final class ClassSignersPatch {
  @Original("getProtectionDomain")
  private native ProtectionDomain storedDomain();

  @Original("getSigners")
  private native Object[] storedSigners();

  @Replace("The signers of the program's classes are found when someone asks.")
  public ProtectionDomain getProtectionDomain() {
    ProtectionDomain domain = storedDomain();
    return domain.getCodeSource() instanceof SignedJar jar ? jar.domainOf((Class<?>) (Object) this) : domain;
  }

  @Replace("The signers of the program's classes are found when someone asks.")
  public Object[] getSigners() {
    return storedDomain().getCodeSource() instanceof SignedJar && !((Class<?>) (Object) this).isHidden()
        ? getProtectionDomain().getCodeSource().getCertificates()
        : storedSigners();
  }
}
