package com.sun.management.internal;

import jaot.patch.*;

@Patch("com.sun.management.internal.HotSpotDiagnostic")
final class HotSpotDiagnosticPatch {
  @Replace("The VM writes no HPROF files, and the interface has this exception for that.")
  private void dumpHeap0(String outputFile, boolean live) {
    throw new UnsupportedOperationException("a jaot executable cannot dump its heap");
  }
}
