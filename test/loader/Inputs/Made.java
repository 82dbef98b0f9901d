import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.reflect.InvocationTargetException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** A loader of classes that a test assembles, which it prefers to its parent's. */
class Made extends ClassLoader {
  interface Action {
    Object run() throws Throwable;
  }

  private static final ClassFile ASSEMBLER = ClassFile.of(ClassFile.StackMapsOption.DROP_STACK_MAPS);

  final Map<String, byte[]> classes = new HashMap<>();

  Made() {
    this("made", Made.class.getClassLoader());
  }

  Made(String name, ClassLoader parent) {
    super(name, parent);
  }

  static byte[] assemble(String name, Consumer<ClassBuilder> contents) {
    return ASSEMBLER.build(ClassDesc.of(name), builder -> contents.accept(builder.withFlags(ClassFile.ACC_PUBLIC)));
  }

  Made add(String name, Consumer<ClassBuilder> contents) {
    classes.put(name, assemble(name, contents));
    return this;
  }

  /** Adds a class that can be instantiated. */
  Made add(String name, String superclass, Consumer<ClassBuilder> contents) {
    ClassDesc parent = ClassDesc.of(superclass);
    return add(name, builder -> contents.accept(builder.withSuperclass(parent).withMethodBody(
        "<init>", ConstantDescs.MTD_void, ClassFile.ACC_PUBLIC,
        code -> code.aload(0).invokespecial(parent, "<init>", ConstantDescs.MTD_void).return_())));
  }

  static ClassBuilder withGo(ClassBuilder builder, Consumer<CodeBuilder> body) {
    return builder.withMethodBody("go", ConstantDescs.MTD_void, ClassFile.ACC_PUBLIC | ClassFile.ACC_STATIC, body);
  }

  Object go(String name) throws ReflectiveOperationException {
    return loadClass(name).getDeclaredMethod("go").invoke(null);
  }

  Class<?> define(String name, byte[] bytes) {
    return defineClass(name, bytes, 0, bytes.length);
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null)
      return loaded;
    return classes.containsKey(name) ? define(name, classes.get(name)) : super.loadClass(name, resolve);
  }

  /** What the action returns or throws. */
  static Object outcome(Action action) {
    try {
      return action.run();
    } catch (InvocationTargetException e) {
      return e.getCause();
    } catch (Throwable e) {
      return e;
    }
  }

  /** Prints the outcome and its causes, without identity hashes and the verifier's details. */
  static void show(String label, Action action) {
    Object outcome = outcome(action);
    StringBuilder text = new StringBuilder(label + ": " + String.valueOf(outcome).lines().findFirst().orElse(""));
    while (outcome instanceof Throwable thrown && (outcome = thrown.getCause()) != null)
      text.append(" <- ").append(outcome);
    System.out.println(text.toString().replaceAll("(@|/)(0x)?[0-9a-f]{5,}\\b", "$1"));
  }
}
