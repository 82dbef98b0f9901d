package java.lang;

import jaot.patch.Original;
import jaot.patch.Patch;
import jaot.patch.Replace;
import jdk.internal.vm.annotation.DontInline;

@Patch("java.lang.CharacterData")
final class CharacterDataPatch {
  @Replace("Without the other planes it is small enough to inline, and each query of Character begins here.")
  static CharacterData of(int codePoint) {
    return codePoint >>> 8 == 0 ? CharacterDataLatin1.instance : ofAnyPlane(codePoint);
  }

  @DontInline
  @Original("of")
  private static native CharacterData ofAnyPlane(int codePoint);
}
