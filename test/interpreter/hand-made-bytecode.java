// Bytecode that javac never emits: subroutines, wide forms, every dup form, unnormalized narrow values, and
// stacks that are not empty where paths meet. It is assembled for the oldest version and for the last that has jsr.
// RUN: rm -rf %t && split-file %s %t && mkdir %t/assembled && %java %t/Assemble.java %t/assembled
// RUN: %compare %t/Main.java %t/assembled

//--- Main.java
import java.lang.reflect.*;
import java.util.*;

class Main {
  public static void main(String[] args) throws Exception {
    for (String name : List.of("Version45", "Version50")) {
      Method[] methods = Class.forName(name).getDeclaredMethods();
      Arrays.sort(methods, Comparator.comparing(Method::getName));
      for (Method method : methods) {
        System.out.print(name + "." + method.getName() + ":");
        for (int argument : new int[] {0, 1, 2, 0x1ff82}) {
          try {
            Object result = method.invoke(null, argument);
            System.out.print(" " + (result instanceof Character c ? (Object) (int) c : result));
          } catch (InvocationTargetException e) {
            System.out.print(" " + e.getCause());
          }
        }
        System.out.println();
      }
    }
  }
}

//--- Assemble.java
import static java.lang.classfile.Opcode.*;
import static java.lang.constant.ConstantDescs.*;

import java.lang.classfile.*;
import java.lang.classfile.instruction.*;
import java.lang.classfile.instruction.DiscontinuedInstruction.*;
import java.lang.constant.*;
import java.nio.file.*;
import java.util.*;
import java.util.function.Consumer;

class Assemble {
  static ClassBuilder out;
  static ClassDesc self;

  public static void main(String[] args) throws Exception {
    for (int version : new int[] {45, 50}) {
      self = ClassDesc.of("Version" + version);
      byte[] bytes = ClassFile.of(ClassFile.StackMapsOption.DROP_STACK_MAPS).build(self, builder -> {
        out = builder.withFlags(ClassFile.ACC_PUBLIC).withVersion(version, version == 45 ? 3 : 0);
        stackForms();
        subroutines();
        wideForms();
        pendingOperands();
        narrowValues();
      });
      Files.write(Path.of(args[0], self.displayName() + ".class"), bytes);
    }
  }

  static void method(String name, ClassDesc result, Consumer<CodeBuilder> body) {
    out.withMethodBody(name, MethodTypeDesc.of(result, CD_int), ClassFile.ACC_PUBLIC | ClassFile.ACC_STATIC, body);
  }

  static void method(String name, Consumer<CodeBuilder> body) { method(name, CD_int, body); }

  /// Pushes 1, 2, 3... with the types `before`, and returns the `after` values as digits, topmost first.
  static void stackForm(Opcode opcode, String before, String after) {
    method(opcode + "_" + before, code -> {
      for (int i = 0; i < before.length(); i++) {
        boolean isLong = before.charAt(i) == 'J';
        switch (i % 3) { // A constant, a local and a computed value each take their own way to the stack.
          case 0 -> code.loadConstant(isLong ? (ConstantDesc) (long) (i + 1) : (ConstantDesc) (i + 1));
          case 1 -> {
            if (isLong) code.loadConstant(i + 1L).lstore(2).lload(2);
            else code.loadConstant(i + 1).istore(2).iload(2);
          }
          default -> {
            code.iload(0).iload(0).isub().loadConstant(i + 1).iadd();
            if (isLong) code.i2l();
          }
        }
      }
      code.with(StackInstruction.of(opcode)).iconst_0().istore(1);
      for (char type : new StringBuilder(after).reverse().toString().toCharArray()) {
        if (type == 'J') code.l2i();
        code.iload(1).bipush(10).imul().iadd().istore(1);
      }
      code.iload(1).ireturn();
    });
  }

  static void stackForms() {
    stackForm(POP, "II", "I");
    stackForm(POP2, "III", "I");
    stackForm(POP2, "IJ", "I");
    stackForm(SWAP, "III", "III");
    stackForm(DUP, "III", "IIII");
    stackForm(DUP_X1, "III", "IIII");
    stackForm(DUP_X2, "III", "IIII");
    stackForm(DUP_X2, "JI", "IJI");
    stackForm(DUP2, "III", "IIIII");
    stackForm(DUP2, "IJ", "IJJ");
    stackForm(DUP2_X1, "III", "IIIII");
    stackForm(DUP2_X1, "IIJ", "IJIJ");
    stackForm(DUP2_X2, "IIII", "IIIIII");
    stackForm(DUP2_X2, "IIJ", "JIIJ");
    stackForm(DUP2_X2, "JII", "IIJII");
    stackForm(DUP2_X2, "JJ", "JJJ");
  }

  static void subroutines() {
    method("jsrFromLoop", code -> {
      Label body = code.newLabel(), test = code.newLabel(), subroutine = code.newLabel();
      code.iconst_3().istore(1).goto_(test);
      code.labelBinding(body).with(JsrInstruction.of(subroutine)).with(JsrInstruction.of(JSR_W, subroutine));
      code.labelBinding(test).iinc(1, -1).iload(1).ifge(body).iload(0).ireturn();
      code.labelBinding(subroutine).astore(2).iload(0).iconst_3().imul().iload(1).iadd().istore(0);
      code.with(RetInstruction.of(2));
    });
    method("retFromNested", code -> {
      Label outer = code.newLabel(), inner = code.newLabel(), toOuter = code.newLabel();
      code.with(JsrInstruction.of(outer)).iload(0).ireturn();
      code.labelBinding(outer).astore(1).with(JsrInstruction.of(inner)).iinc(0, 100).goto_(toOuter);
      code.labelBinding(inner).astore(300).iload(0).ifeq(toOuter).with(RetInstruction.of(300));
      code.labelBinding(toOuter).iinc(0, 7).with(RetInstruction.of(1));
    });
    method("jsrChangesStack", code -> {
      Label pushes = code.newLabel(), pops = code.newLabel();
      code.iconst_5().with(JsrInstruction.of(pushes)).with(JsrInstruction.of(pops)).isub().ireturn();
      code.labelBinding(pushes).iload(0).swap().astore(1).iconst_2().with(RetInstruction.of(1));
      code.labelBinding(pops).astore(1).imul().with(RetInstruction.of(1));
    });
    method("jsrAsFinally", code -> {
      Label start = code.newLabel(), end = code.newLabel(), handler = code.newLabel(), cleanUp = code.newLabel();
      Label skip = code.newLabel();
      code.labelBinding(start).bipush(12).iload(0).iconst_2().irem().idiv().istore(1).labelBinding(end);
      code.with(JsrInstruction.of(cleanUp)).iload(1).ireturn();
      code.labelBinding(handler).astore(2).with(JsrInstruction.of(cleanUp)).aload(2).athrow();
      code.labelBinding(cleanUp).astore(3).iload(0).ifne(skip).iconst_m1().ireturn();
      code.labelBinding(skip).with(RetInstruction.of(3)).exceptionCatchAll(start, end, handler);
    });
  }

  static void wideForms() {
    method("wideLocals", CD_double, code -> {
      Label far = code.newLabel();
      code.iload(0).istore(256).iinc(256, -30000).iload(256).i2l().lstore(1000).iload(0).i2f().fstore(257);
      code.ldc("four").astore(258).dconst_1().dstore(65533).goto_w(far).labelBinding(far);
      code.lload(1000).l2d().fload(257).f2d().dadd().dload(65533).dadd();
      code.aload(258).invokevirtual(CD_String, "length", MethodTypeDesc.of(CD_int)).i2d().dadd().dreturn();
    });
  }

  static void pendingOperands() {
    method("storeUnderLoad", code -> code.iload(0).iload(0).iconst_1().iadd().istore(0).iload(0).iinc(0, 5).iload(0)
                                         .imul().isub().ireturn());
    method("longOverLoad", code -> code.iconst_4().istore(2).iload(2).ldc(-1L).lstore(1).iload(0).iadd().ireturn());
    method("intOverLongLoad", CD_long, code -> code.iload(0).i2l().lstore(1).lload(1).iconst_3().istore(2).lreturn());
    method("loopOnStack", code -> {
      Label body = code.newLabel(), test = code.newLabel();
      code.iload(0).iconst_4().goto_(test);
      code.labelBinding(body).swap().iconst_2().imul().swap().iconst_1().isub();
      code.labelBinding(test).dup().ifne(body).pop().ireturn();
    });
    method("switchBackward", code -> {
      Label top = code.newLabel(), done = code.newLabel();
      code.iconst_0().labelBinding(top).iconst_1().iadd().iinc(0, 1).iload(0);
      code.lookupswitch(done, List.of(SwitchCase.of(Integer.MIN_VALUE, done), SwitchCase.of(1, top), SwitchCase.of(2, top)));
      code.labelBinding(done).ireturn();
    });
    method("jumpIntoComparison", code -> {
      Label test = code.newLabel(), less = code.newLabel();
      code.iconst_m1().iload(0).ifeq(test).pop().iload(0).i2l().ldc(2L).lcmp();
      code.labelBinding(test).iflt(less).iconst_0().ireturn().labelBinding(less).iconst_1().ireturn();
    });
    method("fallIntoHandler", code -> {
      Label start = code.newLabel(), handler = code.newLabel();
      code.labelBinding(start).iconst_1().iload(0).idiv().pop().aconst_null().labelBinding(handler);
      code.instanceOf(CD_Throwable).ireturn().exceptionCatchAll(start, handler, handler);
    });
  }

  static void narrowValues() {
    for (ClassDesc type : List.of(CD_boolean, CD_byte, CD_char, CD_short)) {
      String name = type.displayName();
      TypeKind kind = TypeKind.from(type);
      out.withField(name + "Field", type, ClassFile.ACC_STATIC);
      method(name + "Result", type, code -> code.iload(0).ireturn());
      method(name + "Call", code -> code.iload(0).invokestatic(self, name + "Result", MethodTypeDesc.of(type, CD_int)).ireturn());
      method(name + "Static", code -> code.iload(0).putstatic(self, name + "Field", type).getstatic(self, name + "Field", type).ireturn());
      method(name + "Element", code -> code.iconst_1().newarray(kind).dup().iconst_0().iload(0).arrayStore(kind)
                                           .iconst_0().arrayLoad(kind).ireturn());
    }
  }
}
