package jdk.internal.foreign;

import jaot.patch.*;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.ForceInline;

@Patch("jdk.internal.foreign.MemorySessionImpl")
final class MemorySessionImplPatch {
  @Original("checkValidStateRaw")
  private native void checkOwnerAndState();

  @ForceInline
  @Replace("HotSpot deoptimizes a loop that has hoisted this check when another thread closes the arena.")
  public void checkValidStateRaw() {
    if (((Object) this).getClass() == SharedSession.class) Unsafe.getUnsafe().loadFence();
    checkOwnerAndState();
  }
}
