// What javac never emits: subroutines, uninitialized objects that escape, protected members of other packages.
// RUN: %compare %s %S/../loader/Inputs/Made.java --engine=compiled
import static java.lang.classfile.ClassFile.*;
import static java.lang.constant.ConstantDescs.*;

import java.lang.classfile.*;
import java.lang.classfile.instruction.DiscontinuedInstruction.*;
import java.lang.constant.*;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

class Main {
  static final ClassDesc USER = ClassDesc.of("User"), LIST = ClassDesc.of("java.util.ArrayList");

  /** The older verifier's messages are not imitated. */
  static void check(String label, int version, Consumer<ClassBuilder> contents) {
    Made loader = new Made().add("User", c -> contents.accept(c.withVersion(version, 0).withSuperclass(LIST)));
    Made.Action link = () -> Class.forName("User", true, loader);
    Made.show(label + " " + version, version > 50 ? link : () -> Made.outcome(link).getClass());
  }

  static void both(String label, Consumer<ClassBuilder> contents) {
    check(label, 49, contents);
    check(label, 69, contents);
  }

  static void code(String label, Consumer<CodeBuilder> body) {
    both(label, c -> Made.withGo(c, body.andThen(CodeBuilder::return_)));
  }

  static void constructor(String label, Consumer<CodeBuilder> body) {
    both(label, c -> c.withField("own", CD_int, 0).withMethodBody(INIT_NAME, MTD_void, 0, body.andThen(CodeBuilder::return_)));
  }

  /** The subroutine starts with its return address in local 0. */
  static void subroutine(String label, BiConsumer<CodeBuilder, JsrInstruction> caller, BiConsumer<CodeBuilder, JsrInstruction> body) {
    for (int version : new int[] {49, 50})
      check(label, version, c -> Made.withGo(c, b -> {
        Label entry = b.newLabel();
        caller.accept(b, JsrInstruction.of(entry));
        body.accept(b.return_().labelBinding(entry).astore(0), JsrInstruction.of(entry));
      }));
  }

  static CodeBuilder callSuper(CodeBuilder code) {
    return code.aload(0).invokespecial(LIST, INIT_NAME, MTD_void);
  }

  public static void main(String[] args) {
    RetInstruction ret = RetInstruction.of(0);
    BiConsumer<CodeBuilder, JsrInstruction> twice =
        (b, jsr) -> b.iconst_0().istore(1).with(jsr).iinc(1, 1).ldc("s").astore(1).with(jsr).aload(1).pop();
    subroutine("local kept across", twice, (b, jsr) -> b.with(ret));
    subroutine("local overwritten", twice, (b, jsr) -> b.fconst_0().fstore(1).with(ret));
    subroutine("mixed local read", twice, (b, jsr) -> b.iload(1).pop().with(ret));
    subroutine("half overwritten", (b, jsr) -> b.lconst_0().lstore(1).with(jsr).lload(1).pop2(), (b, jsr) -> b.iconst_0().istore(2).with(ret));
    subroutine("recursive", CodeBuilder::with, (b, jsr) -> b.with(jsr).with(ret));
    subroutine("address loaded", CodeBuilder::with, (b, jsr) -> b.aload(0).pop().with(ret));
    subroutine("address reused", (b, jsr) -> b.with(jsr).with(ret), (b, jsr) -> b.with(ret));
    subroutine("never returns", CodeBuilder::with, (b, jsr) -> b.return_());
    subroutine("nested", twice, (b, jsr) -> {
      Label inner = b.newLabel();
      b.with(JsrInstruction.of(inner)).with(ret).labelBinding(inner).astore(2).with(RetInstruction.of(2));
    });

    constructor("proper", Main::callSuper);
    constructor("no super", b -> {});
    constructor("super twice", b -> callSuper(callSuper(b)));
    constructor("grandparent", b -> b.aload(0).invokespecial(CD_Object, INIT_NAME, MTD_void));
    constructor("early own field", b -> callSuper(b.aload(0).iconst_0().putfield(USER, "own", CD_int)));
    constructor("early inherited field", b -> callSuper(b.aload(0).iconst_0().putfield(USER, "modCount", CD_int)));
    constructor("early read", b -> callSuper(b.aload(0).getfield(USER, "own", CD_int).pop()));

    code("wrong constructor", b -> b.new_(LIST).invokespecial(CD_Object, INIT_NAME, MTD_void));
    code("uninitialized cast", b -> b.new_(LIST).checkcast(LIST));
    code("protected field", b -> b.aconst_null().checkcast(LIST).getfield(LIST, "modCount", CD_int));
    code("own protected field", b -> b.aconst_null().checkcast(USER).getfield(LIST, "modCount", CD_int));
    code("protected method", b -> b.ldc("s").invokevirtual(CD_Object, "finalize", MTD_void));
    code("array clone", b -> b.iconst_0().newarray(TypeKind.INT).invokevirtual(CD_Object, "clone", MethodTypeDesc.of(CD_Object)));
    code("unrelated special", b -> b.aconst_null().invokespecial(CD_String, "notify", MTD_void));
    code("split long", b -> b.lconst_0().iconst_0().swap());
    code("wrong array", b -> b.iconst_0().newarray(TypeKind.INT).iconst_0().baload());
    code("throws a string", b -> b.ldc("s").athrow());
    code("returns a value", b -> b.iconst_0().ireturn());
    code("absent argument class", b -> b.ldc("s").putstatic(USER, "f", ClassDesc.of("Absent")));
    code("string as interface", b -> b.ldc("s").putstatic(USER, "f", CD_List));
    code("no frame", b -> b.iconst_0().ifThen(CodeBuilder::nop));
    both("falls off", c -> Made.withGo(c, CodeBuilder::nop));
  }
}
