// Proxy classes that were compiled ahead have the names, modules and behaviour of those that are generated.
// RUN: rm -rf %t && %javac -d %t %s && %java -cp %t Main > %t/expected
// RUN: %jaot -cp %t Main -o %t/main && env JAOT_OPTIONS=-Xstats %t/main 2> %t/stats | diff %t/expected -
// RUN: FileCheck %s --implicit-check-not='$Proxy1.' --implicit-check-not='$Proxy2.' < %t/stats
// CHECK: interpreted
import java.io.*;
import java.lang.reflect.*;
import java.util.*;

class Main {
  public interface Store {
    long put(int amount, String name) throws IOException;
    default String label() { return "label"; }
  }

  interface Internal { void touch(); }

  public interface Eager {
    Object TOKEN = announce();
    default void use() {}
  }

  static Object announce() {
    System.out.println("Eager is initialized");
    return null;
  }

  static class Handler implements InvocationHandler, Serializable {
    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
      if (method.isDefault())
        return InvocationHandler.invokeDefault(proxy, method, arguments);
      System.out.println(method + " " + Arrays.toString(arguments) + " from " + new Throwable().getStackTrace()[1]);
      if (method.getName().equals("touch"))
        throw new IOException("undeclared");
      return 7L;
    }
  }

  static Object proxy(Class<?>... interfaces) throws Exception {
    Object proxy = Proxy.newProxyInstance(Main.class.getClassLoader(), interfaces, new Handler());
    Class<?> type = proxy.getClass();
    System.out.println(type.toGenericString() + " in " + type.getModule().getName() + " " + type.getPackageName() + " "
        + Arrays.toString(type.getInterfaces()) + " " + type.isHidden() + " " + Proxy.isProxyClass(type) + " "
        + (Class.forName(type.getName()) == type) + " " + type.arrayType().getName());
    return proxy;
  }

  public static void main(String[] args) throws Exception {
    proxy(Class.forName("java.lang.Readable")); // Not foreseen, so it takes the first number.
    Store store = (Store) proxy(Store.class);
    System.out.println(store.put(3, "three") + store.label() + (proxy(Store.class).getClass() == store.getClass()));
    try {
      ((Internal) proxy(Store.class, Internal.class)).touch();
    } catch (UndeclaredThrowableException failure) {
      System.out.println(failure.getCause());
    }
    proxy(Eager.class);

    var bytes = new ByteArrayOutputStream();
    new ObjectOutputStream(bytes).writeObject(store);
    Object copy = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    System.out.println(copy.getClass() == store.getClass());
  }
}
