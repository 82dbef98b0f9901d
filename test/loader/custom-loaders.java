// Loader constraints, locking, races and module layers, as on HotSpot.
// RUN: %compare %s %S/Inputs/Made.java --engine=compiled
import static java.lang.classfile.ClassFile.*;
import static java.lang.constant.ConstantDescs.*;

import java.lang.classfile.CodeBuilder;
import java.lang.constant.*;
import java.lang.invoke.MethodHandles;
import java.lang.module.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.Consumer;

class Main {
  static final String OBJECT = "java.lang.Object";
  static final ClassDesc TWIN = ClassDesc.of("Twin"), API = ClassDesc.of("Api"), FACE = ClassDesc.of("Face");
  static final MethodTypeDesc TAKES_TWIN = MethodTypeDesc.of(CD_void, TWIN);

  /** A child that has a Twin of its own, and uses a parent's classes that name the parent's Twin. */
  static Made child() {
    Made parent = new Made("parent", null).add("Twin", c -> {})
        .add("Face", c -> c.withFlags(ACC_PUBLIC | ACC_INTERFACE | ACC_ABSTRACT)
            .withMethod("take", TAKES_TWIN, ACC_PUBLIC | ACC_ABSTRACT, m -> {}))
        .add("Api", OBJECT, c -> c.withField("twins", TWIN.arrayType(), ACC_PUBLIC | ACC_STATIC)
            .withMethodBody("take", TAKES_TWIN, ACC_PUBLIC, CodeBuilder::return_)
            .withMethodBody("give", TAKES_TWIN, ACC_PUBLIC | ACC_STATIC, CodeBuilder::return_));
    return new Made("child", parent).add("Twin", c -> {})
        .add("Calls", c -> Made.withGo(c, b -> b.aconst_null().invokestatic(API, "give", TAKES_TWIN).return_()))
        .add("Reads", c -> Made.withGo(c, b -> b.getstatic(API, "twins", TWIN.arrayType()).return_()))
        .add("Overrides", "Api", c -> Made.withGo(c, CodeBuilder::return_).withMethodBody("take", TAKES_TWIN, ACC_PUBLIC, CodeBuilder::return_))
        .add("Implements", OBJECT, c -> Made.withGo(c, CodeBuilder::return_).withInterfaceSymbols(FACE)
            .withMethodBody("take", TAKES_TWIN, ACC_PUBLIC, CodeBuilder::return_));
  }

  static void constraints() throws Exception {
    for (String user : List.of("Calls", "Reads", "Overrides", "Implements")) {
      Made early = child();
      early.loadClass("Twin");
      early.getParent().loadClass("Twin");
      Made.show(user + " after both", () -> early.go(user));

      Made late = child();
      Made.show(user + " before either", () -> late.go(user));
      Made.show("  the parent's", () -> late.getParent().loadClass("Twin"));
      Made.show("  the child's", () -> late.loadClass("Twin"));
    }
  }

  static class Serial extends ClassLoader {
    @Override
    public Class<?> loadClass(String name) throws ClassNotFoundException {
      System.out.println(getClass().getSimpleName() + " is asked for " + name + ", locked: " + Thread.holdsLock(this));
      return switch (name) {
        case "Null" -> null;
        case "Impostor" -> String.class;
        case "Throws" -> throw new IllegalStateException();
        default -> super.loadClass(name);
      };
    }
  }

  static class Parallel extends ClassLoader {
    static {
      registerAsParallelCapable();
    }

    final CyclicBarrier together = new CyclicBarrier(2);

    /** Returns only once two threads are inside. */
    @Override
    public Class<?> loadClass(String name) throws ClassNotFoundException {
      if (name.startsWith("java."))
        return super.loadClass(name);
      byte[] bytes = Made.assemble(name, c -> {});
      Made.outcome(() -> together.await(30, TimeUnit.SECONDS));
      return together.isBroken() ? null : defineClass(name, bytes, 0, bytes.length);
    }
  }

  static void upcalls() throws Exception {
    Serial serial = new Serial();
    for (String name : List.of("Main", "Main", "[[LMain;", "Null", "Impostor", "Throws", "Absent"))
      Made.show(name, () -> Class.forName(name, false, serial));

    Parallel parallel = new Parallel();
    FutureTask<Class<?>> other = new FutureTask<>(() -> Class.forName("First", false, parallel));
    new Thread(other).start();
    System.out.println(Class.forName("Second", false, parallel) + " beside " + other.get());
  }

  static ModuleFinder finderOf(ModuleDescriptor... descriptors) {
    Map<String, ModuleReference> modules = new HashMap<>();
    for (ModuleDescriptor descriptor : descriptors)
      modules.put(descriptor.name(), new ModuleReference(descriptor, null) {
        public ModuleReader open() { throw new UnsupportedOperationException(); }
      });
    return new ModuleFinder() {
      public Optional<ModuleReference> find(String name) { return Optional.ofNullable(modules.get(name)); }
      public Set<ModuleReference> findAll() { return Set.copyOf(modules.values()); }
    };
  }

  static void layers() throws Exception {
    ModuleFinder finder = finderOf(
        ModuleDescriptor.newModule("app").requires("lib").exports("app").build(),
        ModuleDescriptor.newModule("lib").version("1.2").exports("lib").exports("lib.friends", Set.of("other"))
            .packages(Set.of("lib.inside")).build(),
        ModuleDescriptor.newModule("other").exports("other").build());
    Configuration graph = ModuleLayer.boot().configuration().resolve(finder, ModuleFinder.of(), Set.of("app", "other"));
    Made loader = new Made();
    var controller = ModuleLayer.defineModules(graph, List.of(ModuleLayer.boot()), name -> loader);
    List<String> targets = List.of("lib.Api", "lib.friends.Api", "lib.inside.Api", "other.Api", "loose.Api");
    targets.forEach(target -> loader.add(target, c -> {}));
    Consumer<String> useAll = round -> targets.forEach(target -> {
      String user = "app." + round + targets.indexOf(target);
      loader.add(user, c -> Made.withGo(c, b -> b.ldc(ClassDesc.of(target)).return_()));
      Made.show(round + " " + target, () -> loader.go(user));
    });
    useAll.accept("Before");
    Module app = controller.layer().findModule("app").get(), lib = controller.layer().findModule("lib").get();
    controller.addExports(lib, "lib.inside", app).addReads(app, loader.getUnnamedModule())
        .addReads(app, controller.layer().findModule("other").get());
    useAll.accept("After");

    loader.add("lib.Thing", OBJECT, c -> {});
    Made.show("cast", () -> (String) loader.loadClass("lib.Thing").getConstructor().newInstance());
    Configuration again = ModuleLayer.boot().configuration().resolve(finder, ModuleFinder.of(), Set.of("other"));
    Made.show("same module twice", () -> ModuleLayer.boot().defineModules(again, name -> loader));
  }

  static void builtInLoaders() throws Exception {
    byte[] unused = Main.class.getResourceAsStream("Unused.class").readAllBytes();
    for (String attempt : List.of("by hand", "by hand again"))
      Made.show(attempt, () -> MethodHandles.lookup().defineClass(unused));
    for (Class<?> type : List.of(String.class, java.sql.Date.class, java.util.logging.Level.class, Main[].class))
      System.out.println(type + " " + type.getModule().getName() + " "
          + (type.getClassLoader() == null ? null : type.getClassLoader().getName()));
    System.out.println(java.sql.Date.class.getProtectionDomain().getCodeSource().getLocation());
    Made.show("bootstrap", () -> Class.forName("java.sql.Date", false, null));
    Made.show("platform", () -> Class.forName("Main", false, ClassLoader.getPlatformClassLoader()));
  }

  /** Threads that race for the same stored classes, and for their array classes, must all get the same ones. */
  static void races() throws Exception {
    CyclicBarrier together = new CyclicBarrier(4);
    Callable<List<Class<?>>> loadAll = () -> {
      List<Class<?>> classes = new ArrayList<>();
      for (String name : "Array Blob Clob Connection Driver JDBCType ResultSet RowId SQLWarning Time Timestamp Types".split(" ")) {
        together.await();
        classes.add(Class.forName("[[Ljava.sql." + name + ";"));
      }
      return classes;
    };
    Set<List<Class<?>>> distinct = new HashSet<>();
    try (ExecutorService pool = Executors.newCachedThreadPool()) {
      for (Future<List<Class<?>>> result : pool.invokeAll(Collections.nCopies(together.getParties(), loadAll)))
        distinct.add(result.get());
    }
    System.out.println(distinct);
  }

  private static final class Nested {}

  static void hiddenClasses() throws Exception {
    byte[] bytes = Main.class.getResourceAsStream("Main$Nested.class").readAllBytes();
    var lookup = MethodHandles.lookup();
    Class<?> alone = lookup.defineHiddenClass(bytes, false).lookupClass();
    Class<?> mate = lookup.defineHiddenClass(bytes, false, MethodHandles.Lookup.ClassOption.NESTMATE).lookupClass();
    for (Class<?> hidden : List.of(alone, mate)) {
      Made.show("hidden", () -> List.of(hidden.arrayType(), hidden.getModifiers(), hidden.getNestHost()));
      Made.show("by name", () -> Made.outcome(() -> Class.forName(hidden.getName())).getClass());
    }
  }

  public static void main(String[] args) throws Exception {
    constraints();
    upcalls();
    layers();
    hiddenClasses();
    races();
    builtInLoaders();
  }
}

class Unused {}
