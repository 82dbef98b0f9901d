import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ServiceLoader;

/** Runs plugins that did not exist when it was compiled: {@code host JAR_OR_FOLDER TEXT}. */
public class Host {
  public interface Plugin {
    String transform(String text);
  }

  public static void main(String[] args) throws Exception {
    URL[] places = {Path.of(args[0]).toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(places)) {
      for (Plugin plugin : ServiceLoader.load(Plugin.class, loader)) {
        System.out.println(plugin.getClass().getName() + ": " + plugin.transform(args[1]));
      }
    }
  }
}
