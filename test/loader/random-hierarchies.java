// Seeded hierarchies that javac would refuse, across two packages, with every kind of call of one method: each
// must run the method that HotSpot runs, or throw the error that it throws. The argument is the number of seeds.
// RUN: %compare %s %S/Inputs/Made.java --engine=compiled -- 40
import static java.lang.classfile.ClassFile.*;
import static java.lang.constant.ConstantDescs.*;

import java.lang.classfile.*;
import java.lang.constant.*;
import java.util.*;

class Main {
  static final MethodTypeDesc NAME = MethodTypeDesc.of(CD_String);
  static final int NONE = -1;
  static final int[] IN_INTERFACES = {NONE, ACC_PUBLIC, ACC_PUBLIC, ACC_PUBLIC | ACC_ABSTRACT, ACC_PRIVATE};
  static final int[] IN_CLASSES = {NONE, NONE, NONE, 0, 0, ACC_PUBLIC, ACC_PROTECTED, ACC_PRIVATE, ACC_ABSTRACT, ACC_PUBLIC | ACC_ABSTRACT};
  static final int DEPTH = 4;

  final Random random;
  final Made loader = new Made();
  final List<String> interfaces = new ArrayList<>(), classes = new ArrayList<>();

  Main(long seed) {
    random = new Random(seed * 7919);
    for (int index = 0; index < 3; index++) {
      String name = "p.I" + index;
      loader.add(name, c -> declare(c.withFlags(ACC_PUBLIC | ACC_INTERFACE | ACC_ABSTRACT), name, IN_INTERFACES));
      interfaces.add(name);
    }
    for (int index = 0; index < DEPTH; index++)
      classes.add((random.nextBoolean() ? "p.C" : "q.C") + index);
    for (int index = 0; index < DEPTH; index++) {
      int depth = index;
      loader.add(classes.get(depth), depth == 0 ? "java.lang.Object" : classes.get(depth - 1), c -> {
        declare(c, classes.get(depth), IN_CLASSES);
        addCalls(c, depth);
      });
    }
  }

  void declare(ClassBuilder builder, String name, int[] choices) {
    List<String> implemented = new ArrayList<>(interfaces);
    implemented.removeIf(any -> random.nextInt(3) != 0);
    builder.withInterfaceSymbols(implemented.stream().map(ClassDesc::of).toList());
    int flags = choices[random.nextInt(choices.length)];
    System.out.println(name + implemented + " " + flags);
    if (flags != NONE && (flags & ACC_ABSTRACT) != 0)
      builder.withMethod("m", NAME, flags, method -> {});
    else if (flags != NONE)
      builder.withMethodBody("m", NAME, flags, code -> code.ldc(name).areturn());
  }

  void addCalls(ClassBuilder builder, int depth) {
    MethodTypeDesc caller = MethodTypeDesc.of(CD_String, ClassDesc.of(classes.get(depth)));
    for (String name : classes.subList(0, depth + 1))
      for (Opcode opcode : List.of(Opcode.INVOKEVIRTUAL, Opcode.INVOKESPECIAL))
        builder.withMethodBody(opcode.name().substring(6, 7) + name.substring(2), caller, ACC_PUBLIC | ACC_STATIC,
            code -> code.aload(0).invoke(opcode, ClassDesc.of(name), "m", NAME, false).areturn());
    if (depth == 0)
      for (String name : interfaces)
        builder.withMethodBody(name.substring(2), caller, ACC_PUBLIC | ACC_STATIC,
            code -> code.aload(0).invokeinterface(ClassDesc.of(name), "m", NAME).areturn());
  }

  void run() throws Exception {
    for (int depth = 0; depth < DEPTH; depth++) {
      var calls = new TreeMap<String, java.lang.reflect.Method>();
      for (var method : loader.loadClass(classes.get(depth)).getDeclaredMethods())
        if (method.getParameterCount() == 1)
          calls.put(method.getName(), method);
      for (String receiverName : classes.subList(depth, DEPTH)) {
        Object receiver = loader.loadClass(receiverName).getConstructor().newInstance();
        StringBuilder line = new StringBuilder("  from C" + depth + " on " + receiverName + ":");
        calls.forEach((name, call) -> {
          Object outcome = Made.outcome(() -> call.invoke(null, receiver));
          line.append(' ').append(name).append('=').append(outcome instanceof Throwable ? outcome.getClass().getSimpleName() : outcome);
        });
        System.out.println(line);
      }
    }
  }

  public static void main(String[] args) throws Exception {
    for (int seed = 0; seed < Integer.parseInt(args[0]); seed++)
      new Main(seed).run();
  }
}
