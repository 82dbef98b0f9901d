package java.lang.invoke;

import jaot.patch.*;
import java.util.Arrays;
import java.util.Properties;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.Stable;

// For the sake of HotSpot's compiler, the JDK counts a handle's calls and then gives it a new form. Here a new
// form is a class that the interpreter has to run, so a handle keeps the form that it was made with.

@Patch("java.lang.invoke.MethodHandleStatics")
final class MethodHandleStaticsPatch {
  @Intercept(use = "java.util.Properties.getProperty", reason = "Nothing is counted.")
  private static String setting(Properties properties, String key, String usual) {
    if (key.endsWith(".CUSTOMIZE_THRESHOLD") || key.endsWith(".DONT_INLINE_THRESHOLD"))
      return "-1";
    return key.endsWith(".PROFILE_GWT") ? "false" : properties.getProperty(key, usual);
  }
}

@Patch("java.lang.invoke.Invokers")
final class InvokersPatch {
  @Replace("The forms that jlink wrote call it whatever the threshold.")
  static void checkCustomized(MethodHandle handle) {}
}

@Patch("java.lang.invoke.DirectMethodHandle")
final class DirectMethodHandlePatch {
  @Shadow MemberName member;

  @Replace("The compiler makes this one comparison, or none.")
  private void ensureInitialized() {
    Unsafe.getUnsafe().ensureClassInitialized(member.getDeclaringClass());
  }
}

@Patch("java.lang.invoke.LazyInitializingVarHandle")
final class LazyInitializingVarHandlePatch {
  @Shadow private Class<?> refc;

  @Replace("The compiler makes this one comparison, or none.")
  private void ensureInitialized() {
    Unsafe.getUnsafe().ensureClassInitialized(refc);
  }
}

@Patch("java.lang.invoke.MethodType")
final class MethodTypePatch {
  /** An index into MethodHandle.adapters, from 1 on, if a call site of the program has this type. */
  @Stable int adapterIndex;
}

@Patch("java.lang.invoke.MethodHandle")
final class MethodHandlePatch {
  @Shadow private MethodType type;
  /** What asType gives, for those types that were seen at build time. */
  @Stable private MethodHandle[] adapters;

  @Shadow private native MethodHandle asTypeCached(MethodType wanted);
  @Shadow private native MethodHandle setAsTypeCache(MethodType wanted);

  @Replace("The compiler can fold this, and not the JDK's cache of one entry.")
  public MethodHandle asType(MethodType wanted) {
    if (wanted == type)
      return (MethodHandle) (Object) this;
    MethodHandle[] known = adapters;
    int index = ((MethodTypePatch) (Object) wanted).adapterIndex;
    if (known != null && index < known.length && known[index] != null)
      return known[index];
    MethodHandle cached = asTypeCached(wanted);
    return cached != null ? cached : setAsTypeCache(wanted);
  }

  /** Build time only. */
  void keepAdapter(int index, MethodHandle adapter) {
    if (adapters == null)
      adapters = new MethodHandle[index + 1];
    else if (index >= adapters.length)
      adapters = Arrays.copyOf(adapters, index + 1);
    adapters[index] = adapter;
  }
}
