// The first annotation, reflective call and proxy.
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;

public class Reflection {
  @Retention(RetentionPolicy.RUNTIME)
  @interface Command { String value(); }

  @Command("greet")
  public String greet(String name) { return "hello " + name; }

  public static void main(String[] args) throws ReflectiveOperationException {
    Method method = Reflection.class.getMethod("greet", String.class);
    Object result = method.invoke(Reflection.class.getConstructor().newInstance(), method.getAnnotation(Command.class).value());
    var task = (Runnable) Proxy.newProxyInstance(Reflection.class.getClassLoader(), new Class<?>[] {Runnable.class},
        (proxy, called, arguments) -> {
          System.out.println(result);
          return null;
        });
    task.run();
  }
}
