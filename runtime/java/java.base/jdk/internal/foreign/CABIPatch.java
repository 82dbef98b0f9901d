package jdk.internal.foreign;

import jaot.patch.Patch;
import jaot.patch.Replace;

@Patch("jdk.internal.foreign.CABI")
final class CABIPatch {
    @Replace("the System V linker needs machine code from HotSpot's compiler; the fallback one needs only libffi")
    private static CABI computeCurrent() {
        return CABI.FALLBACK;
    }
}
