package jdk.internal.reflect;

import jaot.patch.Original;
import jaot.patch.Patch;
import jaot.patch.Replace;
import java.lang.reflect.Method;
import jdk.internal.misc.Machine;

@Patch("jdk.internal.reflect.Reflection")
final class ReflectionPatch {
    @Replace("parsing annotations defines proxy classes, and at build time that would renumber the program's")
    public static boolean isCallerSensitive(Method method) {
        return Machine.isBuildTime() ? isMarkedCallerSensitive(method) : isAnnotatedCallerSensitive(method);
    }

    @Original("isCallerSensitive")
    private static native boolean isAnnotatedCallerSensitive(Method method);

    private static native boolean isMarkedCallerSensitive(Method method);
}
