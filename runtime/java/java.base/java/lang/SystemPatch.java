package java.lang;

import jaot.patch.*;
import java.io.BufferedInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.Properties;
import jdk.internal.misc.Machine;
import jdk.internal.misc.Unsafe;
import jdk.internal.misc.VM;
import jdk.internal.misc.VMPatch;
import jdk.internal.util.SystemProps;

/**
 * Splits initPhase1 in three: what goes into the snapshot, what each executable does as it starts,
 * and the properties, which wait for their first use.
 */
@Patch("java.lang.System")
final class SystemPatch {
  @Shadow private static Properties props;
  @Shadow private static String lineSeparator;
  @Shadow private static InputStream initialIn;
  @Shadow private static PrintStream initialErr;

  @Shadow private static native void setJavaLangAccess();
  @Shadow private static native Properties createProperties(Map<String, String> initial);
  @Shadow private static native PrintStream newPrintStream(OutputStream stream, String encoding);
  @Shadow private static native void initPhase3();

  @Original("setProperties")
  private static native void replaceProperties(Properties replacement);

  @Replace("Nothing of the build machine may enter the snapshot, and no thread starts unasked.")
  private static void initPhase1() {
    setJavaLangAccess();
    lineSeparator = "\n";
    VM.initLevel(1);
  }

  /** Called as an executable starts. */
  private static void start(String nativeEncoding, boolean hasDefinitions) {
    if (hasDefinitions)
      lineSeparator = System.getProperty("line.separator");
    initialIn = new BufferedInputStream(new SystemInPatch(FileDescriptor.in));
    System.setIn(initialIn);
    System.setOut(newPrintStream(new SystemOutPatch(FileDescriptor.out),
        hasDefinitions ? System.getProperty("stdout.encoding") : nativeEncoding));
    initialErr = newPrintStream(new SystemOutPatch(FileDescriptor.err),
        hasDefinitions ? System.getProperty("stderr.encoding") : nativeEncoding);
    System.setErr(initialErr);
    Terminator.setup();
    if (hasDefinitions) {
      for (String key : VM.getSavedProperties().keySet())
        BuildTimeProperties.warnIfTooLate(key);
      initPhase3Again();
    }
  }

  /** For its warnings, and a system class loader of the program's own. */
  private static void initPhase3Again() {
    VMPatch.rewindToPhase3();
    ClassLoaderStartPatch.forgetSystemClassLoader();
    initPhase3();
  }

  @Intercept(use = "java.lang.System.props", reason = "Many programs never pay for them.")
  private static Properties lateProps() {
    Properties current = props;
    if (current != null)
      return current;
    return Machine.isBuildTime() ? BuildTimeProperties.create() : loadProps();
  }

  private static Properties loadProps() {
    synchronized (SystemProps.class) {
      if (props == null) {
        Map<String, String> initial = SystemProps.initProperties();
        VersionProps.init(initial);
        initial.putIfAbsent("java.vm.version", initial.get("java.runtime.version"));
        initial.putIfAbsent("java.vm.specification.version", initial.get("java.specification.version"));
        if (!Charset.isSupported(initial.get("sun.jnu.encoding")))
          initial.put("sun.jnu.encoding", "UTF-8");
        VM.saveProperties(initial);
        Properties loaded = createProperties(initial);
        Unsafe.getUnsafe().storeFence();
        props = loaded;
      }
      return props;
    }
  }

  @Intercept(use = "java.util.Properties.setProperty", in = "setProperty", reason = "It may be too late.")
  private static Object setAndWarn(Properties properties, String key, String value) {
    Object previous = properties.setProperty(key, value);
    BuildTimeProperties.warnIfTooLate(key);
    return previous;
  }

  @Replace("The initial properties must be saved before they are replaced.")
  public static void setProperties(Properties replacement) {
    lateProps();
    replaceProperties(replacement);
  }
}

@Patch("java.lang.System$In")
final class SystemInPatch extends FileInputStream {
  @Shadow
  SystemInPatch(FileDescriptor descriptor) {
    super(descriptor);
  }
}

@Patch("java.lang.System$Out")
final class SystemOutPatch extends FileOutputStream {
  @Shadow
  SystemOutPatch(FileDescriptor descriptor) {
    super(descriptor);
  }
}

@Patch("java.lang.ClassLoader")
final class ClassLoaderStartPatch {
  @Shadow private static volatile ClassLoader scl;

  static void forgetSystemClassLoader() {
    scl = null;
  }
}
