package jdk.internal.vm;

import jaot.patch.*;

@Patch("jdk.internal.vm.Continuation")
final class ContinuationPatch {
  @Shadow private boolean done;

  @Replace("The frames are on a stack of the VM's, not in a StackChunk.")
  private native boolean isStarted();

  @Replace("The frames are on a stack of the VM's, not in a StackChunk.")
  private boolean isEmpty() {
    return done || !isStarted();
  }
}
