package sun.security.util;

import jaot.patch.*;
import java.io.File;

@Patch("sun.security.util.FilePaths")
final class FilePathsPatch {
  @Original("cacerts")
  private static native String carriedCacerts();

  @Replace("The running system's trust anchors are newer than a carried copy, and are its owner's choice.")
  public static String cacerts() {
    for (String path : new String[] {"/etc/ssl/certs/java/cacerts", "/etc/pki/java/cacerts"}) {
      if (new File(path).canRead())
        return path;
    }
    return carriedCacerts();
  }
}
