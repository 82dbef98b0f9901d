// The first resource of the class path.
import java.io.IOException;

public class Resource {
  public static void main(String[] args) throws IOException {
    try (var stream = Resource.class.getResourceAsStream("Resource.class")) {
      System.out.println(Integer.toHexString(stream.read()));
    }
  }
}
