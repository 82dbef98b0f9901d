package com.sun.management.internal;

import com.sun.management.VMOption.Origin;
import jaot.patch.*;
import java.util.List;

@Patch("com.sun.management.internal.Flag")
final class FlagPatch {
  @Replace(method = "<clinit>", value = "There is no table of flags in the VM to prepare.")
  static void prepare() {}

  @Replace("Libraries ask for these of HotSpot's flags to estimate sizes, and they are true of jaot too.")
  static List<Flag> getAllFlags() {
    return List.of(fixed("MaxHeapSize", Runtime.getRuntime().maxMemory()),
                   fixed("ObjectAlignmentInBytes", 8L),
                   fixed("UseCompressedOops", true), fixed("UseCompressedClassPointers", true),
                   fixed("UseCompactObjectHeaders", true), fixed("CompactStrings", true));
  }

  @Replace("As above.")
  static Flag getFlag(String name) {
    for (Flag flag : getAllFlags())
      if (flag.getVMOption().getName().equals(name))
        return flag;
    return null;
  }

  private static Flag fixed(String name, Object value) {
    return new Flag(name, value, /* writeable */ false, /* external */ true, Origin.DEFAULT);
  }
}
