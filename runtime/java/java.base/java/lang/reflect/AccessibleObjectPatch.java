package java.lang.reflect;

import jaot.patch.Original;
import jaot.patch.Patch;
import jaot.patch.Replace;
import jdk.internal.loader.BuiltinClassLoader;
import jdk.internal.vm.annotation.DontInline;

@Patch("java.lang.reflect.AccessibleObject")
final class AccessibleObjectPatch {
  /** The first caller that had access whatever the target, if it is a class that never unloads. */
  private Class<?> admitted;

  @Replace("Each reflective call has this inlined, and the JDK's cache is behind a weak reference.")
  boolean verifyAccess(Class<?> caller, Class<?> memberClass, Class<?> targetClass, int modifiers) {
    return caller == memberClass || (caller == admitted && caller != null)
        || verifyAndAdmit(caller, memberClass, targetClass, modifiers);
  }

  @DontInline
  private boolean verifyAndAdmit(Class<?> caller, Class<?> memberClass, Class<?> targetClass, int modifiers) {
    boolean hasAccess = verifyAccessFully(caller, memberClass, targetClass, modifiers);
    if (hasAccess && admitted == null && caller != null && !Modifier.isProtected(modifiers)
        && caller.getClassLoader() instanceof BuiltinClassLoader && !caller.isHidden())
      admitted = caller;
    return hasAccess;
  }

  @Original("verifyAccess")
  private native boolean verifyAccessFully(Class<?> caller, Class<?> memberClass, Class<?> targetClass, int modifiers);
}
