// Dynamic constants and call sites link once, lazily and alike for all threads, and their failures are kept.
// RUN: rm -rf %t && split-file %s %t && mkdir %t/assembled && %java %t/Assemble.java %t/assembled
// RUN: %compare %t/Main.java %t/assembled

//--- Main.java
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.*;

public class Main {
  static final int racers = 4;
  static final CyclicBarrier allLinking = new CyclicBarrier(racers);

  public static Object constant(MethodHandles.Lookup lookup, String name, Class<?> type, Object... arguments) throws Exception {
    if (name.equals("raced")) {
      allLinking.await();
      return new Object();
    }
    System.out.println("  bootstrap " + name + " " + type.getName() + " " + Arrays.deepToString(arguments));
    return switch (name) {
      case "nothing" -> null;
      case "failing" -> throw new IllegalStateException("no");
      case "array" -> new String[] {"a", "b"};
      default -> arguments[0];
    };
  }

  public static CallSite site(MethodHandles.Lookup lookup, String name, MethodType type) throws Exception {
    if (name.equals("raced"))
      allLinking.await();
    else
      System.out.println("  bootstrap " + name + type);
    Object value = name.equals("raced") ? new Object() : name;
    MethodHandle target = MethodHandles.constant(Object.class, value);
    return name.equals("mistyped") ? new ConstantCallSite(target)
                                   : new VolatileCallSite(MethodHandles.dropArguments(target, 0, type.parameterList()));
  }

  public static void main(String[] args) throws Exception {
    Method[] methods = Class.forName("Constants").getDeclaredMethods();
    Arrays.sort(methods, Comparator.comparing(Method::getName));
    for (Method method : methods) {
      System.out.println(method.getName());
      if (method.getName().startsWith("raced")) {
        race(method);
        continue;
      }
      for (int round = 0; round < 2; round++) {
        try {
          System.out.println("  " + method.invoke(null));
        } catch (InvocationTargetException e) {
          System.out.println("  " + (e.getCause() instanceof NullPointerException ? e.getCause() : e.getCause().getClass()));
        }
      }
    }
  }

  static void race(Method method) throws Exception {
    try (ExecutorService pool = Executors.newFixedThreadPool(racers)) {
      Set<Object> results = new HashSet<>();
      for (Future<Object> result : pool.invokeAll(Collections.<Callable<Object>>nCopies(racers, () -> method.invoke(null))))
        results.add(result.get());
      System.out.println("  distinct results: " + results.size());
    }
  }
}

//--- Assemble.java
import static java.lang.constant.ConstantDescs.*;
import static java.lang.constant.DirectMethodHandleDesc.Kind.*;

import java.lang.classfile.*;
import java.lang.constant.*;
import java.nio.file.*;
import java.util.function.Consumer;

class Assemble {
  static final ClassDesc main = ClassDesc.of("Main"), absent = ClassDesc.of("Absent");
  static ClassBuilder out;

  static DynamicConstantDesc<?> dynamic(String name, ClassDesc type, ConstantDesc... arguments) {
    return DynamicConstantDesc.ofNamed(ofConstantBootstrap(main, "constant", CD_Object, CD_Object.arrayType()), name, type, arguments);
  }

  static DynamicCallSiteDesc site(String name, ClassDesc... parameters) {
    return DynamicCallSiteDesc.of(ofCallsiteBootstrap(main, "site", CD_CallSite), name, MethodTypeDesc.of(CD_Object, parameters));
  }

  static void method(String name, ClassDesc result, Consumer<CodeBuilder> body) {
    out.withMethodBody(name, MethodTypeDesc.of(result), ClassFile.ACC_PUBLIC | ClassFile.ACC_STATIC,
                       body.andThen(code -> code.return_(TypeKind.from(result))));
  }

  static void load(String name, ClassDesc type, ConstantDesc constant) { method(name, type, code -> code.ldc(constant)); }

  static void loadDynamic(String name, ClassDesc type, ConstantDesc... arguments) { load(name, type, dynamic(name, type, arguments)); }

  public static void main(String[] args) throws Exception {
    Files.write(Path.of(args[0], "Constants.class"), ClassFile.of().build(ClassDesc.of("Constants"), builder -> {
      out = builder;
      loadDynamic("anInt", CD_int, -5);
      loadDynamic("aLong", CD_long, 1L << 40);
      loadDynamic("aFloat", CD_float, 1.5f);
      loadDynamic("aDouble", CD_double, -0.0);
      loadDynamic("widened", CD_double, 3);
      load("aByte", CD_int, DynamicConstantDesc.ofNamed(BSM_EXPLICIT_CAST, DEFAULT_NAME, CD_byte, 0x180));
      load("aBoolean", CD_boolean, DynamicConstantDesc.ofNamed(BSM_EXPLICIT_CAST, DEFAULT_NAME, CD_boolean, 3));
      loadDynamic("nothing", CD_String);
      loadDynamic("failing", CD_String);
      loadDynamic("mistyped", CD_String, 1);
      load("absentType", CD_Object, dynamic("absentType", absent));
      loadDynamic("nested", CD_Object, dynamic("inner", CD_long, 7L), dynamic("nothing", CD_Object), CD_String,
                  MTD_void, MethodHandleDesc.ofField(STATIC_GETTER, CD_Integer, "MAX_VALUE", CD_int), "text");
      loadDynamic("loneArray", CD_Object, dynamic("holder", CD_Object, "x", dynamic("array", CD_Object)));
      load("methodType", CD_Object, MethodTypeDesc.of(CD_long, CD_String.arrayType(), CD_char));
      load("methodTypeOfAbsent", CD_Object, MethodTypeDesc.of(absent));
      load("handle", CD_Object, MethodHandleDesc.of(INTERFACE_VIRTUAL, CD_List, "size", "()I"));
      load("handleOfAbsent", CD_Object, MethodHandleDesc.of(VIRTUAL, CD_String, "absent", "()I"));
      load("handleOfPrivate", CD_Object, MethodHandleDesc.ofField(GETTER, CD_String, "hash", CD_int));
      load("handleOfWrongKind", CD_Object, MethodHandleDesc.of(STATIC, CD_List, "of", "()Ljava/util/List;"));
      loadDynamic("raced", CD_Object);
      method("nothingUsed", CD_int, code -> code.ldc(dynamic("nothing", CD_int.arrayType())).arraylength());

      method("racedSite", CD_Object, code -> code.invokedynamic(site("raced")));
      method("mistypedSite", CD_Object, code -> code.iconst_0().invokedynamic(site("mistyped", CD_int)));
      method("twoSitesOfOneConstant", CD_Object, code -> {
        DynamicCallSiteDesc shared = site("shared", CD_long, CD_float);
        code.lconst_1().fconst_2().invokedynamic(shared).pop().lconst_0().fconst_0().invokedynamic(shared);
      });
      method("manySites", CD_Object, code -> {
        for (int i = 0; i < 20; i++)
          code.invokedynamic(site("number" + i)).astore(0);
        code.aload(0);
      });
    }));
  }
}
