package java.lang.invoke;

/** Fills the lazy tables of java.lang.invoke at build time. */
final class WarmUp {
  private WarmUp() {}

  /** The package's initializers have cycles, which work out when they are entered this way. */
  private static void run() {
    MethodHandles.lookup();
    MethodType.methodType(void.class);
  }

  private static void resolve(VarForm form) {
    if (form == null || form.memberName_table == null)
      return;
    form.getMethodType_V(0);
    for (int mode = 0; mode < form.memberName_table.length; mode++)
      form.getMemberNameOrNull(mode);
  }
}
