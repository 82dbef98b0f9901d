// Each failure of loading and resolution throws HotSpot's error, with HotSpot's message.
// RUN: %compare %s %S/Inputs/Made.java --engine=compiled
import static java.lang.classfile.ClassFile.*;
import static java.lang.constant.ConstantDescs.*;

import java.lang.classfile.*;
import java.lang.classfile.attribute.*;
import java.lang.constant.*;
import java.util.Arrays;
import java.util.function.Consumer;

class Main {
  static final int INTERFACE = ACC_PUBLIC | ACC_INTERFACE | ACC_ABSTRACT;
  static final String OBJECT = "java.lang.Object";
  static final ClassDesc USER = ClassDesc.of("User"), TARGET = ClassDesc.of("p.Target"), FACE = ClassDesc.of("p.Face"),
      OTHER = ClassDesc.of("p.Other"), SECRET = ClassDesc.of("p.Secret"), ABSENT = ClassDesc.of("p.Absent");

  static Made library() {
    return new Made()
        .add("p.Target", OBJECT, c -> c.withField("count", CD_int, ACC_PUBLIC)
            .withField("fixed", CD_int, ACC_PUBLIC | ACC_STATIC | ACC_FINAL)
            .withField("guarded", CD_int, ACC_PROTECTED | ACC_STATIC)
            .withMethodBody("hidden", MTD_void, ACC_PRIVATE | ACC_STATIC, CodeBuilder::return_)
            .withMethodBody("shared", MTD_void, ACC_PUBLIC | ACC_STATIC, CodeBuilder::return_)
            .withMethodBody("last", MTD_void, ACC_PUBLIC | ACC_FINAL, CodeBuilder::return_))
        .add("p.Face", c -> c.withFlags(INTERFACE).withMethodBody("both", MTD_void, ACC_PUBLIC, CodeBuilder::return_)
            .withMethodBody("shared", MTD_void, ACC_PUBLIC | ACC_STATIC, CodeBuilder::return_)
            .withMethod("open", MTD_void, ACC_PUBLIC | ACC_ABSTRACT, m -> {}))
        .add("p.Other", c -> c.withFlags(INTERFACE).withMethodBody("both", MTD_void, ACC_PUBLIC, CodeBuilder::return_))
        .add("p.Secret", c -> c.withFlags(0))
        .add("p.SecretFace", c -> c.withFlags(INTERFACE & ~ACC_PUBLIC))
        .add("p.Sealed", c -> c.with(PermittedSubclassesAttribute.ofSymbols(OTHER)))
        .add("p.Loop", c -> c.withSuperclass(USER));
  }

  static void derive(String label, Consumer<ClassBuilder> contents) {
    Made.show(label, () -> library().add("User", contents).loadClass("User"));
  }

  static void use(String label, Consumer<ClassBuilder> contents, Consumer<CodeBuilder> body) {
    Made loader = library().add("User", OBJECT, c -> contents.accept(Made.withGo(c, body.andThen(CodeBuilder::return_))));
    Made.show(label, () -> loader.go("User"));
    Made.show(label + ", again", () -> loader.go("User"));
  }

  static void use(String label, Consumer<CodeBuilder> body) {
    use(label, c -> {}, body);
  }

  static CodeBuilder newUser(CodeBuilder code) {
    return code.new_(USER).dup().invokespecial(USER, INIT_NAME, MTD_void);
  }

  static void format() {
    byte[] plain = Made.assemble("User", c -> {});
    Made.show("wrong name", () -> new Made().define("Another", plain));
    Made.show("truncated", () -> new Made().define("User", Arrays.copyOf(plain, 20)));
    Made.show("too long", () -> new Made().define("User", Arrays.copyOf(plain, plain.length + 1)));
    Made.show("no magic", () -> new Made().define(null, new byte[12]));
    Made.show("prohibited", () -> new Made().define(null, Made.assemble("java.evil.User", c -> {})));
    Made twice = new Made();
    twice.define("User", plain);
    Made.show("twice", () -> twice.define("User", plain));
    derive("future", c -> c.withVersion(70, 0));
    derive("ancient", c -> c.withVersion(44, 0));
    derive("preview", c -> c.withVersion(69, 65535));
    derive("old preview", c -> c.withVersion(65, 65535));
    derive("minor", c -> c.withVersion(60, 3));
    derive("module", c -> c.withFlags(ACC_MODULE));
    derive("class flags", c -> c.withFlags(ACC_FINAL | ACC_ABSTRACT));
    derive("field flags", c -> c.withField("f", CD_int, ACC_FINAL | ACC_VOLATILE));
    derive("method flags", c -> c.withMethod("m", MTD_void, ACC_PRIVATE | ACC_ABSTRACT, m -> {}));
    derive("field name", c -> c.withField("a;b", CD_int, 0));
    derive("same field", c -> c.withField("f", CD_int, 0).withField("f", CD_int, 0));
    derive("no code", c -> c.withMethod("m", MTD_void, 0, m -> {}));
  }

  static void supertypes() {
    derive("absent super", c -> c.withSuperclass(ABSENT));
    derive("final super", c -> c.withSuperclass(CD_String));
    derive("interface super", c -> c.withSuperclass(FACE));
    derive("class interface", c -> c.withInterfaceSymbols(TARGET));
    derive("secret super", c -> c.withSuperclass(SECRET));
    derive("secret interface", c -> c.withInterfaceSymbols(ClassDesc.of("p.SecretFace")));
    derive("internal super", c -> c.withSuperclass(ClassDesc.of("jdk.internal.misc.VM")));
    derive("internal interface", c -> c.withInterfaceSymbols(ClassDesc.of("sun.nio.ch.Interruptible")));
    derive("sealed super", c -> c.withSuperclass(ClassDesc.of("p.Sealed")));
    derive("sealed, not public", c -> c.withFlags(0).withSuperclass(ClassDesc.of("p.Sealed")));
    derive("sealed elsewhere", c -> c.withInterfaceSymbols(CD_ConstantDesc));
    derive("cycle", c -> c.withSuperclass(ClassDesc.of("p.Loop")));
    derive("final method", c -> c.withSuperclass(TARGET).withMethodBody("last", MTD_void, ACC_PUBLIC, CodeBuilder::return_));
  }

  static void references() {
    use("absent class", b -> b.ldc(ABSENT));
    use("absent array", b -> b.ldc(ABSENT.arrayType()));
    use("secret class", b -> b.ldc(SECRET.arrayType()));
    use("internal class", b -> b.ldc(ClassDesc.of("jdk.internal.misc.VM")));
    use("absent field", b -> b.getstatic(TARGET, "count", CD_String.arrayType()));
    use("injected field", b -> b.ldc(CD_Object).getfield(CD_Class, "vmClass", CD_int));
    use("instance field", b -> b.getstatic(TARGET, "count", CD_int));
    use("static field", b -> b.aconst_null().getfield(TARGET, "fixed", CD_int));
    use("protected field", b -> b.getstatic(TARGET, "guarded", CD_int));
    use("final field", b -> b.iconst_0().putstatic(TARGET, "fixed", CD_int));
    use("own final field", c -> c.withField("f", CD_int, ACC_STATIC | ACC_FINAL), b -> b.iconst_0().putstatic(USER, "f", CD_int));
    use("old final field", c -> c.withVersion(52, 0).withField("f", CD_int, ACC_STATIC | ACC_FINAL),
        b -> b.iconst_0().putstatic(USER, "f", CD_int));
    use("absent method", b -> b.iconst_0().invokestatic(TARGET, "shared", MethodTypeDesc.of(CD_String, CD_int)));
    use("private method", b -> b.invokestatic(TARGET, "hidden", MTD_void));
    use("false nestmate", c -> c.with(NestHostAttribute.of(TARGET)), b -> b.invokestatic(TARGET, "hidden", MTD_void));
    use("instance method", b -> b.invokestatic(TARGET, "last", MTD_void));
    use("static method", b -> b.aconst_null().invokevirtual(TARGET, "shared", MTD_void));
    use("static of interface", b -> b.aconst_null().invokeinterface(FACE, "shared", MTD_void));
    use("interface as class", b -> b.aconst_null().invokevirtual(FACE, "open", MTD_void));
    use("class as interface", b -> b.aconst_null().invokeinterface(TARGET, "last", MTD_void));
    use("static, interface as class", b -> b.invokestatic(FACE, "shared", MTD_void, false));
    use("static, class as interface", b -> b.invokestatic(TARGET, "shared", MTD_void, true));
    use("inherited constructor", b -> b.new_(ClassDesc.of("p.Sealed")).invokespecial(ClassDesc.of("p.Sealed"), INIT_NAME, MTD_void));
  }

  static void selection() {
    Consumer<ClassBuilder> both = c -> c.withInterfaceSymbols(FACE, OTHER);
    use("not implemented", b -> newUser(b).invokeinterface(FACE, "open", MTD_void));
    use("abstract", both, b -> newUser(b).invokeinterface(FACE, "open", MTD_void));
    use("abstract, virtual", both, b -> newUser(b).invokevirtual(USER, "open", MTD_void));
    use("abstract, special", both, b -> newUser(b).invokespecial(FACE, "open", MTD_void, true));
    use("conflict", both, b -> newUser(b).invokeinterface(FACE, "both", MTD_void));
    use("conflict, virtual", both, b -> newUser(b).invokevirtual(USER, "both", MTD_void));
    use("not public", both.andThen(c -> c.withMethodBody("open", MTD_void, 0, CodeBuilder::return_)),
        b -> newUser(b).invokeinterface(FACE, "open", MTD_void));
  }

  public static void main(String[] args) {
    format();
    supertypes();
    references();
    selection();
    for (String name : new String[] {"", "a/b", "[", "[V", "[La;", "[[I", "int", "Ljava.lang.String;", "[Ljava.lang.String;"})
      Made.show("forName " + name, () -> Class.forName(name));
  }
}
